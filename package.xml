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
      <file name="LICENSE" role="doc"/>
      <file name="docs/development.md" role="doc"/>
      <file name="tests/harness/cleanup.phpt" role="test"/>
      <file name="tests/harness/faults.phpt" role="test"/>
      <file name="tests/harness/fpm.phpt" role="test"/>
      <file name="tests/harness/memcachedb.phpt" role="test"/>
      <file name="tests/harness/peers.phpt" role="test"/>
      <file name="tests/harness/servers.phpt" role="test"/>
      <file name="tests/harness/workers.phpt" role="test"/>
      <file name="tests/support/CacheServer.inc" role="test"/>
      <file name="tests/support/Channel.inc" role="test"/>
      <file name="tests/support/Client.inc" role="test"/>
      <file name="tests/support/Connection.inc" role="test"/>
      <file name="tests/support/ErrorLog.inc" role="test"/>
      <file name="tests/support/Fault.inc" role="test"/>
      <file name="tests/support/FaultyServer.inc" role="test"/>
      <file name="tests/support/FaultyService.inc" role="test"/>
      <file name="tests/support/Fpm.inc" role="test"/>
      <file name="tests/support/Item.inc" role="test"/>
      <file name="tests/support/MemcacheDb.inc" role="test"/>
      <file name="tests/support/MemcacheDbService.inc" role="test"/>
      <file name="tests/support/Memcached.inc" role="test"/>
      <file name="tests/support/Nginx.inc" role="test"/>
      <file name="tests/support/OldIndex.inc" role="test"/>
      <file name="tests/support/OldNode.inc" role="test"/>
      <file name="tests/support/Php.inc" role="test"/>
      <file name="tests/support/Process.inc" role="test"/>
      <file name="tests/support/Response.inc" role="test"/>
      <file name="tests/support/Sandbox.inc" role="test"/>
      <file name="tests/support/ScriptedServer.inc" role="test"/>
      <file name="tests/support/Server.inc" role="test"/>
      <file name="tests/support/Service.inc" role="test"/>
      <file name="tests/support/Skip.inc" role="test"/>
      <file name="tests/support/Twemproxy.inc" role="test"/>
      <file name="tests/support/Worker.inc" role="test"/>
      <file name="tests/support/Workers.inc" role="test"/>
      <file name="tests/support/bootstrap.inc" role="test"/>
      <file name="tests/support/programs/service.inc" role="test"/>
      <file name="tests/support/programs/worker.inc" role="test"/>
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
