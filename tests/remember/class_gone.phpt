--TEST--
remember rebuilds a value that holds an object whose class is gone
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
(new Worker())->run(<<<'PHP'
    class Gone {}
    class Late {}
    foreach ([new McProxy\Cache(), new Memcache_Proxy()] as $cache) {
        foreach (['one' => new Gone(), 'nested' => [[new Gone()]], 'late' => new Late()] as $key => $value) {
            $cache->set($key, $value);
        }
    }
    PHP);
spl_autoload_register(fn (string $class) => $class === 'Late' && eval('class Late {}'));

foreach ([new McProxy\Cache(), new Memcache_Proxy()] as $cache) {
    show(
        $cache::class,
        $cache->remember('one', 60, fn () => 'new'),
        $cache->get('one'),
        $cache->rememberMulti(['nested'], 60, fn () => ['nested' => 'new']),
        $cache->remember('late', 60, fn () => new stdClass())::class
    );
}
?>
--EXPECT--
McProxy\Cache: "new" "new" {"nested":"new"} "Late"
Memcache_Proxy: "new" "new" {"nested":"new"} "Late"
