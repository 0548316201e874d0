--TEST--
remember() takes any callable, and its builder may use the cache freely
--FILE--
<?php
use McProxy\Tests\{Memcached, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();

class Repository
{
    private static string $shared = 'by reference';

    public function __call(string $name, array $arguments): string
    {
        return "$name with " . count($arguments) . ' arguments';
    }

    public static function &reference(): string
    {
        return self::$shared;
    }

    public function load(): string
    {
        return MC::remember('private', 600, [$this, 'query']);
    }

    private function query(): string
    {
        return 'private';
    }
}

show('__call', MC::remember('magic', 600, [new Repository(), 'magic']), MC::remember('magic', 600, [new Repository(), 'x']));
show('a reference', MC::remember('reference', 600, 'Repository::reference'), MC::get('reference'));
show('a private method', (new Repository())->load());
show("the builder's failure is its own", MC::remember('a', 600, fn () => MC::get('')), MC::lastError());

$proxy = new Memcache_Proxy();
$proxy->addServer($scene->server->host, $scene->server->port);
show('the object is dropped', $proxy->remember('b', 600, function () use (&$proxy) {
    $proxy = null;
    return 'built';
}), MC::get('b'));

$other = Memcached::start();
show('the servers change', MC::remember('c', 600, fn () => $other->use() && MC::set('d', 1) ? 7 : 0), MC::get('c'));
show('the claimed server has the value', $scene->item('c')['_dc_cache']);
?>
--EXPECT--
__call: "magic with 0 arguments" "magic with 0 arguments"
a reference: "by reference" "by reference"
a private method: "private"
the builder's failure is its own: false null
the object is dropped: "built" "built"
the servers change: 7 false
the claimed server has the value: 7
