--TEST--
phpinfo() shows the build, and every setting with its default
--FILE--
<?php
require __DIR__ . '/../support/bootstrap.inc';

(new ReflectionExtension('mcproxy'))->info();
?>
--EXPECTF--
mcproxy

mcproxy support => enabled
Version => %d.%d.%s
libmemcached version => %d.%d.%s
Compression => %s
zstd version => %d.%d.%d
TLS => %s
Base class => Memcache

Check => Result => Finding
Memcached => ok => Not declared. If the site needs it, name memcached in mcproxy.provides in php.ini.
Memcache => ok => Served by mcproxy.
MC => ok => Served by mcproxy.
sessions => ok => Not served by mcproxy: %s
settings => ok => %s
host store => ok => Memory that only forked processes share: 16384 KB, %s
guard => ok => At work %s

Directive => Local Value => Master Value
mcproxy.servers => %s => %s
mcproxy.timeout => no value => no value
mcproxy.username => no value => no value
mcproxy.password => no value => no value
mcproxy.login => text => text
mcproxy.tls_ca => no value => no value
mcproxy.tls_cert => no value => no value
mcproxy.tls_key => no value => no value
mcproxy.tls_verify => 1 => 1
mcproxy.discovery_interval => 60 => 60
mcproxy.transport => %s => %s
mcproxy.lease => 5 => 5
mcproxy.wait => no value => no value
mcproxy.hedge => 0.5 => 0.5
mcproxy.get_waits => 0 => 0
mcproxy.guard_misses => 20ms => 20ms
mcproxy.legacy_classes => all => all
mcproxy.provides => no value => no value
mcproxy.replace_userland => auto => auto
mcproxy.allowed_classes => all => all
mcproxy.max_value_size => 64M => 64M
mcproxy.slow_log => 0 => 0
mcproxy.decoded_size => 8M => 8M
mcproxy.protect_decoded => 0 => 0
mcproxy.local_ttl => 0 => 0
mcproxy.local_size => 16M => 16M
mcproxy.local_file => inherit => inherit
mcproxy.outage_ttl => 5 => 5
mcproxy.prefetch => 0 => 0
mcproxy.outage_gets => 0 => 0
mcproxy.skip_broken_objects => 0 => 0
memcache.default_port => 11211 => 11211
memcache.hash_strategy => consistent => consistent
memcache.hash_function => crc32 => crc32
memcache.allow_failover => 1 => 1
memcache.max_failover_attempts => 20 => 20
memcache.compress_threshold => 20000 => 20000
memcache.prefix_static_key => no value => no value
memcache.prefix_host_key => 0 => 0
memcache.prefix_host_key_remove_www => 1 => 1
memcache.prefix_host_key_remove_subdomain => 0 => 0
