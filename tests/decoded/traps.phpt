--TEST--
Making, using or dropping a decoded copy changes no value, and does not exhaust memory_limit
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';
// Serializable is deprecated.
@eval(<<<'PHP'
    final class Wrapper implements Serializable {
        public function __construct(public $inner) {}
        public function serialize() { return serialize($this->inner); }
        public function unserialize($data) {}
    }
    PHP);

final class Nesting
{
    public string $text = 'long enough to be worth a copy, which takes 64 bytes';

    public function __wakeup(): void
    {
        $shared = new stdClass();
        $this->text = serialize([$shared, new Wrapper($shared)]);
    }
}

final class Garbage
{
    public object $cycle;

    public function __construct(private Plain $cache)
    {
        $this->cycle = $this;
    }

    public function __destruct()
    {
        $this->cache->get('other');
    }
}

Memcached::start()->use();
$cache = new Plain('Memcached');
$outcomes = static function (string $key, mixed $value) use ($cache): int {
    $cache->set($key, $value);
    return count(array_unique(array_map(static fn () => serialize($cache->get($key)), range(1, 5))));
};

// What a cast makes of an incomplete object.
show('a property that names a class', $outcomes('cast', (object) ['__PHP_Incomplete_Class_Name' => 'Nesting']));
show('serialize() in __wakeup()', $outcomes('nesting', new Nesting()));

// Each row that outlives the copy is a root for the cycle collector.
ini_set('memory_limit', '256M');
$outcomes('rows', array_map(static fn (int $id) => [$id], range(1, 12_000)));
$rows = array_reverse($cache->get('rows'));
$cache->set('rows', [str_repeat('a', 100)]);
$cache->set('other', [str_repeat('b', 100)]);
gc_collect_cycles();
new Garbage($cache);
show('a destructor that reads while a copy is dropped', $cache->get('rows') === [str_repeat('a', 100)]);
unset($rows);
gc_collect_cycles();

$cache->set('large', array_map(static fn (int $id) => (object) ['id' => $id], range(1, 30_000)));
gc_mem_caches();
ini_set('memory_limit', (string) (memory_get_usage(true) + 24 * 1024 * 1024));
show('objects that fit only once', array_map(static fn () => count($cache->get('large')), range(1, 3)));
?>
--EXPECT--
a property that names a class: 1
serialize() in __wakeup(): 1
a destructor that reads while a copy is dropped: true
objects that fit only once: [30000,30000,30000]
