--TEST--
Pools of the Symfony bundle work with the console, the profiler, the site's marshaller and logger, and chains
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../../support/bootstrap.inc';

Memcached::start()->use();
echo (new Php(['mcproxy', 'ctype', 'dom', 'iconv', 'intl', 'mbstring', 'tokenizer', 'xml']))->run(__DIR__ . '/container.inc');
?>
--EXPECT--
pool: "Adapter"
taggable: true false
delete: 0 false
clear: 0 false true
list and prune: true 0
marshaller and logger: true 1
chain: 1 1
pool: "TraceableTagAwareAdapter"
taggable: true false
delete: 0 false
clear: 0 false true
list and prune: true 0
marshaller and logger: true 1
chain: 1 1
profiled: 1 1
decorated: "news" false
The cache pool "odd" cannot have a provider: name its servers in mcproxy.servers
The cache pool "odd" cannot have a provider: name its servers in mcproxy.servers
