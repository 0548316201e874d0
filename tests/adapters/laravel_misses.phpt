--TEST--
In Laravel, null replaces a stale value, a broken object is rebuilt, and forget() tells a missing key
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
use Illuminate\Support\Facades\Cache;
use McProxy\Tests\{ErrorLog, Laravel, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Laravel.inc';

Memcached::start()->use();
$errors = ErrorLog::capture();
$stores = [
    'lenient' => ['driver' => 'mcproxy', 'stale' => 600, 'stale_if_error' => true],
    'deferred' => ['driver' => 'mcproxy', 'stale' => 600, 'defer' => true],
];
Laravel::boot($stores);
$deferred = Cache::store('deferred');

foreach (['row', 'deferred', 'no TTL left', 'stale'] as $key) {
    Cache::remember($key, 1, fn () => 'deleted since');
}
waitFor('the expiry', fn () => Cache::missing('stale'));

$calls = 0;
$find = function () use (&$calls) {
    $calls++;
    return null;
};
show('deleted', array_filter(array_map(fn () => Cache::remember('row', 600, $find), range(1, 20))), $calls);
show('failing', McProxy\Cache::stats()['request']['failing_keys'], $errors->lines());
show('made again', Cache::remember('row', 600, fn () => 'new'), Cache::get('row'));

show('deferred', $deferred->remember('deferred', 600, fn () => null));
McProxy\Cache::endRequest();
show('afterwards', $deferred->remember('deferred', 600, fn () => null));
show('forgotten over a null', Cache::remember('deferred', 600, fn () => [Cache::forget('deferred')]), Cache::get('deferred'));
show('no TTL left', Cache::remember('no TTL left', 0, fn () => 'once'), $deferred->remember('no TTL left', 600, fn () => 'new'));

$draft = fn (string $key) => fn () => Cache::put($key, 'draft', 600) ? 'final' : 'unwritten';
show('written by its callback', Cache::remember('own', 600, $draft('own')), Cache::get('own'));
$other = Laravel::node($stores);
$overtaken = fn () => $other->run('return $cache->put("theirs", "newer", 600);') ? 'older' : 'unwritten';
show('and by another process', Cache::remember('theirs', 600, $overtaken), Cache::get('theirs'));
$refused = fn () => [$other->run('return $cache->put("taken", "newer", 600);'), Cache::add('taken', 'draft', 600)];
show('whose value refused an add', Cache::remember('taken', 600, $refused), Cache::get('taken'));
$added = fn () => [Cache::add('added', 'draft', 600)];
show('added by its callback', Cache::remember('added', 600, $added), Cache::get('added'));

show('forget', Cache::forget('row'), Cache::forget('row'), Cache::deleteMultiple(['never']));
show('forget of a stale value', Cache::forget('stale'), $deferred->remember('stale', 600, fn () => 'new'));

$other->run('
    class Gone {}
    class Sleepy {}
    $cache->putMany(["gone" => [new Gone()], "sleepy" => new Sleepy()], 600);
');
class Sleepy
{
    public function __wakeup(): void
    {
        throw new LogicException();
    }
}
foreach (['gone', 'sleepy'] as $key) {
    show($key, Cache::get($key), Cache::many([$key]), Cache::remember($key, 600, fn () => 'new'), Cache::get($key));
}
show('logged', Laravel::$log);
?>
--EXPECT--
deleted: [] 20
failing: 0 []
made again: "new" "new"
deferred: "deleted since"
afterwards: null
forgotten over a null: [true] null
no TTL left: "once" "new"
written by its callback: "final" "final"
and by another process: "older" "newer"
whose value refused an add: [true,false] "newer"
added by its callback: [true] [true]
forget: true false false
forget of a stale value: false "new"
gone: null {"gone":null} "new" "new"
sleepy: null {"sleepy":null} "new" "new"
logged: []
