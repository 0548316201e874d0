--TEST--
Cache: however a request or a deferred build ends, nobody is left waiting
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();

$scripts = [
    'exit in a builder' => '$defer("a", fn () => exit); $defer("b");',
    'exit under endRequest()' => '$defer("a", fn () => exit); $defer("b"); McProxy\Cache::endRequest();',
    'fatal error in a builder' => '$defer("a", fn () => trigger_error("", E_USER_ERROR)); $defer("b");',
    'fatal error in the page' => '$defer("a"); $defer("b"); trigger_error("", E_USER_ERROR);',
    'exit in a shutdown function' => '$defer("a"); $defer("b"); register_shutdown_function(fn () => exit);',
    'from a shutdown function' => '$defer("a"); register_shutdown_function(fn () => $defer("b"));',
    'from a destructor' => '$defer("a"); $o = new class { function __destruct() { $GLOBALS["defer"]("b"); } };',
    'endRequest() in a builder' => '$defer("a", fn () => McProxy\Cache::endRequest() ?? "deferred"); $defer("b");',
    'a suspended fiber' => '$defer("a", fn () => Fiber::suspend()); $defer("b"); ($f = new Fiber(McProxy\Cache::endRequest(...)))->start();',
    'a forked child' => '$defer("a", fn () => $pid === getmypid() ? "deferred" : "child"); pcntl_fork() || exit; pcntl_wait($status); $defer("b");',
];
foreach ($scripts as $name => $script) {
    $cache->setMulti(['a' => 'old', 'b' => 'old'], tags: ['t']);
    $cache->expireTags(['t']);
    (new Php())->run('$pid = getmypid();
        $defer = fn ($key, $build = null) => (new McProxy\Cache())->remember($key, 60, $build ?? fn () => "deferred", tags: ["t"], defer: true);'
        . $script);
    Cache::endRequest();
    $values = array_map(fn ($key) => $cache->remember($key, 60, fn () => 'next', stale: 0, wait: 1), ['a', 'b']);
    show($name, $values, Cache::stats()['request']['waits']);
}
?>
--EXPECT--
exit in a builder: ["next","next"] 0
exit under endRequest(): ["next","next"] 0
fatal error in a builder: ["next","next"] 0
fatal error in the page: ["next","next"] 0
exit in a shutdown function: ["next","next"] 0
from a shutdown function: ["deferred","deferred"] 0
from a destructor: ["deferred","deferred"] 0
endRequest() in a builder: ["next","deferred"] 0
a suspended fiber: ["next","deferred"] 0
a forked child: ["deferred","deferred"] 0
