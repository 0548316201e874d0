--TEST--
With no legacy classes, pecl/memcache is as it is without mcproxy
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

const PROGRAM = <<<'PHP'
    class MC extends Memcache {}
    $cache = @memcache_connect('127.0.0.1', (int) $argv[1]);
    echo json_encode([$cache::class, memcache_set($cache, 'k', 5), $cache->get('k'), class_exists('McProxy\Memcache')]), "\n";
    echo new ReflectionExtension('memcache');
    PHP;

$port = (string) Memcached::start()->port;
$run = fn (string ...$extensions) => preg_replace('/extension #\d+/', '', (new Php($extensions, ['mcproxy.legacy_classes' => 'none']))->run(PROGRAM, $port));

$alone = $run('memcache');
echo strtok($alone, "\n"), "\n";
var_dump($run('memcache', 'mcproxy') === $alone, $run('mcproxy', 'memcache') === $alone);
?>
--EXPECT--
["Memcache",true,5,false]
bool(true)
bool(true)
