--TEST--
Laravel's flexible(), memo() and failover driver build a missing key once
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Laravel, Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

Memcached::start()->use();
$workers = new Workers(8);
Laravel::bootIn($workers, [
    'main' => ['driver' => 'mcproxy', 'options' => ['lease' => 300]],
    'broken' => ['driver' => 'none such'],
    'array' => ['driver' => 'array'],
    'failover' => ['driver' => 'failover', 'stores' => ['broken', 'main', 'array']],
]);

// Debian's Laravel has none of the three, so there our classes get the least that they need of a parent.
$workers->run(<<<'PHP'
    use McProxy\Adapter\Laravel as Ours;

    if (class_exists(Illuminate\Cache\FailoverStore::class)) {
        [$flexible, $memo, $failover] = [$cache, $app['cache']->memo(), $app['cache']->store('failover')];
        return;
    }
    class Stamping extends Illuminate\Cache\Repository
    {
        public function flexible($key, $ttl, $callback, $lock = null, $alwaysDefer = false)
        {
            $found = $this->many([$key, "illuminate:cache:flexible:created:$key"]);
            if (in_array(null, $found, true)) {
                return $callback();
            }
            $ttl[0] < 0 && $this->put($key, $callback(), $ttl[1]);
            return $found[$key];
        }
    }
    class Memoizing extends Illuminate\Cache\NullStore
    {
        protected $cache = [];
        public function __construct($name, protected $repository) {}
        public function get($key) { return ($this->cache[$key] ??= [$this->repository->get($key)])[0]; }
        protected function prefix($key) { return $key; }
    }
    class FailingOver extends Illuminate\Cache\NullStore
    {
        protected array $failingCaches = ['broken'];
        public function __construct(protected $cache, $events, protected array $stores) {}
        public function get($key) { return $this->store('main')->get($key); }
        public function put($key, $value, $seconds) { return $this->store('array')->put($key, $value, $seconds); }
        protected function store($name) { return $this->cache->store($name); }
    }
    class_alias(Memoizing::class, Illuminate\Cache\MemoizedStore::class);
    class_alias(FailingOver::class, Illuminate\Cache\FailoverStore::class);

    $flexible = new class ($cache->getStore()) extends Stamping {
        use Ours\FlexibleUnderLease, Ours\RemembersUnderLease;
    };
    $memo = new Ours\Repository(new Ours\MemoStore('main', $cache));
    $failover = Ours\Drivers::failover($app['cache'], $app, $app['config']['cache.stores.failover']);
    PHP);
$workers->run('$build = function () use ($cache) {
    usleep(50000);
    return "build " . $cache->increment("builds");
};');
$all = fn (string $code) => array_count_values($workers->run("return $code;"));
$one = fn (string $code) => $workers->all[0]->run("return $code;");

$flexible = '$flexible->flexible("f", [300, 600], $build)';
show('flexible', $all($flexible), $all($flexible));
show('forgotten', $one('$cache->forget("f")'), $all($flexible));
show('without a stamp', $one('$cache->put("g", "unstamped", 600)'), $one('$flexible->flexible("g", [300, 600], $build)'));
show('null', $one('$flexible->flexible("n", [300, 600], fn () => null)'), $one('$flexible->flexible("n", [300, 600], 7)'));

// As under withoutDefer(), which a later Laravel needs to be told.
$workers->all[0]->run('if (class_exists(Illuminate\Support\Defer\DeferredCallbackCollection::class)) {
    class AtOnce extends Illuminate\Support\Defer\DeferredCallbackCollection
    {
        public function offsetSet(mixed $offset, mixed $value): void { $value(); }
    }
    $app->instance(get_parent_class(AtOnce::class), new AtOnce());
}');
show('refreshed at once', $one('$flexible->flexible("n", [-1, 600], fn () => 8)'), $one('$cache->get("n")'));

show('memo', $all('$memo->remember("m", 600, $build)'), $all('$memo->get("m")'));
show('memoized', $one('$cache->put("m", "changed", 600)'), $all('$memo->remember("m", 600, $build)'));

show('failover', $all('$failover->remember("o", 600, $build)'), $one('$cache->get("o")'));
show('with tags', $all('$failover->tags("t")->remember("o", 600, $build)'), $one('$cache->tags("t")->get("o")'));
show('not serializable', $one('$failover->remember("c", 600, fn () => $build) === $app["cache"]->store("array")->get("c")'));
show('a callback throws', $workers->all[0]->run('
    try {
        $failover->remember("e", 600, fn () => throw new Exception($build()));
    } catch (Exception $error) {
        return $error->getMessage();
    }
'));
?>
--EXPECT--
flexible: {"build 1":8} {"build 1":8}
forgotten: true {"build 2":8}
without a stamp: true "build 3"
null: null 7
refreshed at once: 7 8
memo: {"build 4":8} {"build 4":8}
memoized: true {"build 4":8}
failover: {"build 5":8} "build 5"
with tags: {"build 6":8} "build 6"
not serializable: true
a callback throws: "build 7"
