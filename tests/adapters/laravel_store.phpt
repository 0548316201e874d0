--TEST--
Laravel's cache calls, tags, locks, counters and events work on the mcproxy driver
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
use Illuminate\Cache\RateLimiter;
use Illuminate\Support\Facades\{Cache, Event};
use McProxy\Tests\{ErrorLog, Laravel, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

$server = Memcached::start();
$store = ['driver' => 'mcproxy', 'servers' => $server->address()];
$app = Laravel::boot([
    'main' => $store,
    'other' => ['prefix' => 'blog'] + $store,
    'stale' => ['stale' => 'soon'] + $store,
    'defer' => ['defer' => 'perhaps'] + $store,
    'servers' => ['servers' => [['hots' => '127.0.0.1']]] + $store,
]);

show('put', Cache::put('a b', false, 60), Cache::get('a b'), Cache::get('a_b', 'default'));
show('odd keys', Cache::forever('', 1), Cache::put(7, 2, now()->addYear()), Cache::many(['', 7, 'none']));
show('putMany', Cache::putMany(['x' => 1, 5 => [2]], 60), Cache::many(['x', 5]));
show('add', Cache::add('new', 1, 60), Cache::add('new', 2, 60), Cache::pull('new'), Cache::has('new'));
show('touch', Cache::touch('x', 600), Cache::touch('none', 600));
show('counters', Cache::increment('n'), Cache::increment('n', '5'), Cache::decrement('n', 8), Cache::get('n'));
$limiter = $app->make(RateLimiter::class);
show('limiter', $limiter->hit('ip'), $limiter->tooManyAttempts('ip', 2), $limiter->hit('ip'), $limiter->tooManyAttempts('ip', 2));

show('remember', Cache::remember('r', 60, fn (...$given) => $given), Cache::remember('r', 60, fn () => 'again'));
show('forever', Cache::rememberForever('f', fn () => false), Cache::sear('f', fn () => 'again'));
show('null is a miss', Cache::remember('null', 60, fn () => null), Cache::remember('null', 60, fn () => 1));
show('a put null too', Cache::put('null', null, 60), Cache::remember('null', 60, fn () => 2), Cache::get('null'));
show('TTL over', Cache::remember('past', now()->subDay(), fn () => 1), Cache::get('past'));
show('TTL by value', Cache::remember('by', fn ($value) => $value, fn () => 0), Cache::get('by'));
show('nested', Cache::remember('in', 60, fn () => Cache::remember('in', 60, fn () => 1) + 1));
show('forgotten in a build', Cache::remember('gone', 60, fn () => Cache::forget('gone')), Cache::get('gone'));

[$both, $one] = [Cache::tags('people', 'authors'), Cache::tags(['people'])];
show('tags', $both->put('k', 1, 60), $one->remember('k', 60, fn () => 2), $both->increment('k'), Cache::get('k'));
show('tag flushed', Cache::tags('authors')->flush(), $both->get('k'), $one->get('k'));
show('flushed in a build', $one->remember('gone', 60, fn () => $one->flush()), $one->get('gone'));

[$lock, $rival] = [Cache::lock('job'), Cache::lock('job', 60)];
show('lock', $lock->get(), $rival->get(), $rival->release(), $rival->refresh(), $lock->refresh(60));
show('restored', Cache::restoreLock('job', $lock->owner())->release(), $rival->block(1, fn () => 'ran'), $lock->get());
$rival->forceRelease();
show('forced', $rival->get());

Cache::store('other')->put('x', 'kept', 60);
show('flush', Cache::flush(), Cache::get('x'), Cache::store('other')->get('x'));

Event::listen('Illuminate\Cache\Events\*', function (string $name, array $events) {
    if (preg_match('/CacheHit|CacheMissed|KeyWritten/', $name, $match)) {
        show($match[0], $events[0]->key, $events[0]->value ?? null, $events[0]->seconds ?? null, $events[0]->tags);
    }
});
Cache::remember('e', 60, fn () => 'v');
Cache::remember('e', 60, fn () => 'v');
Cache::tags('t')->rememberForever('e', fn () => 'w');

foreach (['stale', 'defer', 'servers'] as $name) {
    try {
        Cache::store($name);
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

ErrorLog::capture();
$server->stop();
show('outage', Cache::remember('e', 60, fn () => 'built'), Cache::put('x', 1, 60), Cache::lastError() !== null, $lock->get());
?>
--EXPECT--
put: true false "default"
odd keys: true true {"":1,"7":2,"none":null}
putMany: true {"x":1,"5":[2]}
add: true false 1 false
touch: true false
counters: 1 6 -2 -2
limiter: 1 false 2 true
remember: [] []
forever: false false
null is a miss: null 1
a put null too: true 2 2
TTL over: 1 null
TTL by value: 0 null
nested: 2
forgotten in a build: false null
tags: true 2 2 null
tag flushed: true null 2
flushed in a build: true null
lock: true false false false true
restored: true "ran" true
forced: true
flush: true null "kept"
CacheMissed: "e" null null []
KeyWritten: "e" "v" 60 []
CacheHit: "e" "v" null []
CacheMissed: "e" null null ["t"]
KeyWritten: "e" "w" null ["t"]
The mcproxy store's "stale" must be a whole number of seconds, 0 or more
The mcproxy store's "defer" must be true or false
The mcproxy store's "servers" must be a string, such as "10.0.0.1:11211,10.0.0.2", or a list of arrays of "host", "port" and "weight"
CacheMissed: "e" null null []
outage: "built" false true false
