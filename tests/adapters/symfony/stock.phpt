--TEST--
Symfony's own MemcachedAdapter on our Memcached shares items with old nodes, and builds once under the guard
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony', 'memcached');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Sandbox, Worker, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../../support/bootstrap.inc';

$server = Memcached::start();
$boot = '
    require "Symfony/Component/Cache/autoload.php";
    $class = Symfony\Component\Cache\Adapter\MemcachedAdapter::class;
    $GLOBALS["cache"] = new $class($class::createConnection($dsn), "shop");
';
$get = '
    return $GLOBALS["cache"]->get($key, function () use ($builds, $by) {
        file_put_contents($builds, "x", FILE_APPEND);
        usleep(100000);
        return $by;
    });
';
$old = new Worker(Php::memcachedNode());
$ini = ['mcproxy.guard_misses' => '20ms', 'mcproxy.local_file' => Sandbox::path('host')];
$new = new Workers(16, Php::providing($ini, 'igbinary'));
$old->run($boot, ['dsn' => "memcached://{$server->clearAddress()}"]);
$new->run($boot, ['dsn' => "memcached://{$server->clearAddress()}"]);
$ask = fn ($node, string $key, string $by) => $node->run($get, compact('key', 'by') + ['builds' => Sandbox::file('builds')]);

show('from an old node', $ask($old, 'page.1', 'old'), $ask($new->all[0], 'page.1', 'new'));
// This build teaches the host what this site takes.
show('to an old node', $ask($new->all[0], 'page.2', 'new'), $ask($old, 'page.2', 'old'));

$answers = $new->run($get, ['key' => 'page.3', 'by' => 'new', 'builds' => $builds = Sandbox::file('builds')]);
show('missing', ['builds' => filesize($builds)], array_count_values($answers));
?>
--EXPECT--
from an old node: "old" "old"
to an old node: "new" "new"
missing: {"builds":1} {"new":16}
