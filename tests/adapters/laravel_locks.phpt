--TEST--
Laravel's locks do not meet values, and a late release or refresh leaves the next owner's lock alone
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
use McProxy\Tests\{Fault, FaultyServer, Laravel, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Laravel.inc';

$server = Memcached::start()->use();
Laravel::boot(['main' => ['driver' => 'mcproxy']]);

$lock = Cache::lock('x', 600);
show('in a build', Cache::remember('x', 600, fn () => [$lock->get()]), Cache::get('x'), Cache::lock('x')->get());
show('forget', Cache::forget('x'), Cache::get('x'), $lock->get(), Cache::forget('x'), $lock->get());
show('has', Cache::has('x'), $lock->release(), Cache::has('x'));
show('around a build', $lock->get(fn () => Cache::remember('x', 600, fn () => 'built')), Cache::get('x'));

$store = Cache::getStore();
show('flushLocks', $lock->get(), $store->hasSeparateLockStore(), $store->flushLocks(), Cache::get('x'), $lock->get());
show('flush', Cache::flush(), $lock->get());

$owner = str_repeat('o', 5000);
show('long owner', Cache::lock('', 0, $owner)->get(), Cache::restoreLock('', "$owner.")->release(), Cache::restoreLock('', $owner)->release());

$relay = FaultyServer::before($server);
$slow = Laravel::node(['main' => ['driver' => 'mcproxy', 'servers' => $relay->address(), 'options' => ['timeout' => 60]]]);

foreach (['release()', 'refresh(600)'] as $call) {
    $slow->run('$lock = $cache->lock("late", 600); $lock->get() or print "not acquired";');
    $relay->on('/^gets? .*late/', Fault::late(0.5))->requests();
    $slow->begin("return \$lock->$call;");
    waitFor('its look', fn () => preg_grep('/^gets? .*late/', $relay->requests()));
    Cache::lock('late')->forceRelease();
    $next = Cache::lock('late', 600);
    $isTaken = $next->get();
    show($call, $isTaken, $slow->result(), Cache::lock('late')->get(), $next->release());
}
?>
--EXPECT--
in a build: [true] [true] false
forget: true null true true true
has: true true false
around a build: "built" "built"
flushLocks: true true true "built" true
flush: true true
long owner: true false true
release(): true false false true
refresh(600): true false false true
