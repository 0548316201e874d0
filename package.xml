<?xml version="1.0" encoding="UTF-8"?>
<package version="2.0" xmlns="http://pear.php.net/dtd/package-2.0">
  <name>mcproxy</name>
  <channel>pecl.php.net</channel>
  <summary>A memcached client that stops cache stampedes</summary>
  <description>
    Native MC, Memcache_Proxy, Memcache and memcachedb classes on libmemcached.
    When a value expires, one process rebuilds it while the others keep the old one.
  </description>
  <lead>
    <name>mcproxy maintainers</name>
    <user>mcproxy</user>
    <email/>
    <active>yes</active>
  </lead>
  <date>2026-12-25</date>
  <version>
    <release>1.0.0</release>
    <api>1.0.0</api>
  </version>
  <stability>
    <release>stable</release>
    <api>stable</api>
  </stability>
  <license filesource="LICENSE">BSD-3-Clause</license>
  <notes>First release.</notes>
  <contents>
    <!-- Written by scripts/package-files. -->
    <dir name="/">
    </dir>
  </contents>
  <dependencies>
    <required>
      <php>
        <min>8.1.0</min>
        <max>8.5.99</max>
      </php>
      <pearinstaller>
        <min>1.10.0</min>
      </pearinstaller>
    </required>
  </dependencies>
  <providesextension>mcproxy</providesextension>
  <extsrcrelease/>
</package>
