--TEST--
remember() takes any callable, and its builder may use the cache freely
--FILE--
<?php
use McProxy\Tests\{Front, Memcached, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

class Repository
{
    private static string $shared = 'by reference';

    public function __call(string $name, array $arguments): string
    {
        return $name;
    }

    public static function &reference(): string
    {
        return self::$shared;
    }

    public function load(object $cache): string
    {
        return $cache->remember('private', 600, [$this, 'query']);
    }

    private function query(): string
    {
        return 'private';
    }
}

Scene::forBoth(function (Scene $scene, Front $cache) {
    show('__call', $cache->remember('magic', 600, [new Repository(), 'magic']), $cache->remember('magic', 600, [new Repository(), 'x']));
    show('a reference', $cache->remember('reference', 600, 'Repository::reference'), $cache->get('reference'));
    show('a private method', (new Repository())->load($cache->make()));

    $scene->server->client()->set($scene->name('foreign'), 'text');
    $fail = fn () => [$cache->get('foreign'), $cache->lastError() !== null];
    show("the builder's failure is its own", $cache->remember('a', 600, $fail), $cache->lastError());

    $object = $cache->makeFor($scene->server);
    show('the object is dropped', $object->remember('b', 600, function () use (&$object) {
        $object = null;
        return 'built';
    }), $cache->get('b'));

    $other = Memcached::start();
    show('the servers change', $cache->remember('c', 600, fn () => $other->use() && $cache->set('d', 1) ? 7 : 0), $cache->get('c'));
    show('the claimed server has the value', $scene->item('c')['_dc_cache']);
});
?>
--EXPECT--
__call: "magic" "magic"
a reference: "by reference" "by reference"
a private method: "private"
the builder's failure is its own: [false,true] null
the object is dropped: "built" "built"
the servers change: 7 false
the claimed server has the value: 7
