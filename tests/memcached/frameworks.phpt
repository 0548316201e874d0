--TEST--
Laravel's stock memcached driver and Symfony's MemcachedAdapter run unchanged, and share items with php-memcached
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached', 'symfony');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$open = <<<'PHP'
    require_once 'Illuminate/autoload.php';
    require_once 'Symfony/Component/Cache/autoload.php';
    $servers = [['host' => '127.0.0.1', 'port' => $port, 'weight' => 100]];
    $store = new Illuminate\Cache\MemcachedStore((new Illuminate\Cache\MemcachedConnector())->connect($servers), 'app');
    $laravel = new Illuminate\Cache\Repository($store);
    $connection = Symfony\Component\Cache\Adapter\MemcachedAdapter::createConnection("memcached://127.0.0.1:$port");
    $symfony = new Symfony\Component\Cache\Adapter\MemcachedAdapter($connection, 'app');
    PHP;
$write = <<<'PHP'
    $laravel->flush();
    $laravel->putMany(['a' => [1], 'b' => false, 'n' => 1], 60);
    $laravel->tags('t')->forever('c', 'tagged');
    $symfony->saveDeferred($symfony->getItem('with space')->set(new ArrayObject([2])));
    return [
        $laravel->add('a', 2, 60), $laravel->increment('n', 2), $laravel->forget('missing'),
        $laravel->lock('job', 60)->get(), $symfony->commit(), $symfony->get('d', static fn () => 'built'),
    ];
    PHP;
$read = <<<'PHP'
    return [
        $laravel->many(['a', 'b', 'n', 'missing']), $laravel->tags('t')->get('c'), $laravel->lock('job', 60)->get(),
        $symfony->getItem('with space')->get()[0], $symfony->get('d', static fn () => 'again'),
        $symfony->deleteItems(['d', 'missing']), $symfony->hasItem('d'),
    ];
    PHP;
$ini = ['error_reporting' => E_ALL & ~E_DEPRECATED];
$nodes = [
    new Worker(Php::providing($ini, 'mbstring', 'ctype', 'igbinary')),
    new Worker(Php::memcachedNode($ini, 'mbstring', 'ctype')),
];
foreach ([[0, 0], [0, 1], [1, 0]] as [$writer, $reader]) {
    $variables = ['port' => $server->port];
    show('wrote', $nodes[$writer]->run($open . $write, $variables));
    show('read', $nodes[$reader]->run($open . $read, $variables));
}
?>
--EXPECT--
wrote: [false,3,false,true,true,"built"]
read: [{"a":[1],"b":false,"n":3,"missing":null},"tagged",false,2,"built",true,false]
wrote: [false,3,false,true,true,"built"]
read: [{"a":[1],"b":false,"n":3,"missing":null},"tagged",false,2,"built",true,false]
wrote: [false,3,false,true,true,"built"]
read: [{"a":[1],"b":false,"n":3,"missing":null},"tagged",false,2,"built",true,false]
