--TEST--
A site's own memcache_*() functions and MemcachePool take the place of ours
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'opcache');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Php};

require __DIR__ . '/../support/bootstrap.inc';

$fpm = Fpm::start(1, new Php(['mcproxy', 'opcache'], ['opcache.enable' => 1]));
$fpm->page('library.php', <<<'PHP'
    declare(strict_types=1);

    use ArrayObject as Items;

    $early = new MemcachePool();

    function memcache_get($key, $default = null, $third = null)
    {
        return "own $key $default $third";
    }

    if (!extension_loaded('memcache')) {
        function Memcache_Connect()
        {
            return new Items([1]);
        }
    }

    class MemcachePool
    {
        public const OWNER = 'site';
    }
    PHP);
$fpm->page('own.php', <<<'PHP'
    $ours = new Memcache();
    $before = $ours instanceof MemcachePool;
    require 'library.php';
    echo json_encode([$before, memcache_get('a', 'b', 3), array_map('memcache_get', ['c']), memcache_connect()[0],
        $early::OWNER, (new ReflectionClass('MemcachePool'))->isUserDefined(), $ours instanceof Memcache]);
    PHP);
$fpm->page('ours.php', 'echo json_encode([new Memcache() instanceof MemcachePool, @memcache_get(new Memcache(), "a")]);');

foreach (['own', 'ours', 'own', 'ours'] as $page) {
    echo $fpm->get("/$page.php")->body, "\n";
}
?>
--EXPECT--
[true,"own a b 3",["own c  "],1,"site",true,true]
[true,false]
[true,"own a b 3",["own c  "],1,"site",true,true]
[true,false]
