--TEST--
With pecl/memcache absent, or loaded before or after, the classes work and no method is inherited from it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();

foreach ([['mcproxy'], ['memcache', 'mcproxy'], ['mcproxy', 'memcache']] as $extensions) {
    show(implode(', ', $extensions), ...(new Worker(new Php($extensions)))->run(<<<'PHP'
        $theirs = [];
        foreach (['Memcache_Proxy', 'memcachedb'] as $class) {
            foreach ((new ReflectionClass($class))->getMethods() as $method) {
                if ($method->getDeclaringClass()->getExtensionName() !== 'mcproxy') {
                    $theirs[] = "$class::$method->name";
                }
            }
        }
        $proxy = new Memcache_Proxy();
        $typed = fn (Memcache $memcache) => $memcache->get(key: 'n');
        $works = $proxy->set(key: 'n', data: 1, timeout: 60) && MC::increment('n') === 2 && $typed($proxy) === 2
            && $proxy->getVersion() && $proxy->flush() && MC::get('n') === false;
        return [get_parent_class($proxy), MEMCACHE_COMPRESSED, $theirs, $works];
        PHP));
}
?>
--EXPECT--
mcproxy: "Memcache" 2 [] true
memcache, mcproxy: "McProxy\\Memcache" 2 [] true
mcproxy, memcache: "McProxy\\Memcache" 2 [] true
