--TEST--
Cache: endRequest() runs deferred builds, and memory stays flat
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$stale = fn (string ...$keys) => $cache->setMulti(array_fill_keys($keys, 'old')) && array_map($cache->expire(...), $keys);
$magic = new class {
    public function __call($name, $arguments)
    {
        return $name;
    }
};

$stale('a', 'b', 'c', 'd', 'e');
show(
    'Deferred',
    $cache->remember('a', 60, fn () => throw new Exception('first'), defer: true),
    (new Cache())->remember('b', 60, [clone $magic, 'magic'], defer: true),
    $cache->rememberMulti(['c', 'missing'], 60, fn ($keys) => array_fill_keys($keys, 'batch'), defer: true),
    $cache->remember('d', 60, fn () => $cache->remember('e', 60, fn () => 'inner', defer: true), defer: true)
);
show('Asked again', $cache->remember('b', 60, fn () => 'twice', defer: true));
Cache::endRequest();
show('Built', $cache->getMulti(range('a', 'e')), count(preg_grep('/first/', $log->lines())));

$stale('a');
echo (new Php())->run('echo (new McProxy\Cache())->remember("a", 60, fn () => "at exit", defer: true), "\n"; exit;');
show('The end of a script', $cache->get('a'));

$requests = function (int $count) {
    for ($i = 0; $i < $count; $i++) {
        $own = new Cache(namespace: 'n' . $i % 3, options: ['prefetch' => $i % 2]);
        $own->remember('k', 600, fn (Build $b) => $b->tag('inner') ?? [$i], tags: ['t'], defer: true);
        $i % 10 || $own->expireTags(['t']);
        Cache::endRequest();
    }
    return memory_get_usage();
};
$before = $requests(200);
show('Growth', max($requests((int) getenv('MCPROXY_REQUESTS') ?: 1000) - $before, 0));
?>
--EXPECT--
Deferred: "old" "old" {"c":"old","missing":"batch"} "old"
Asked again: "old"
Built: {"b":"magic","c":"batch","d":"inner","e":"inner"} 1
old
The end of a script: "at exit"
Growth: 0
