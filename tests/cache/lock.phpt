--TEST--
A lock has one holder, belongs to its owner, and never meets a value
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Worker};

use function McProxy\Tests\{patience, show};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$layers = ['local_ttl' => 60, 'prefetch' => 60, 'outage_gets' => true];
$cache = new McProxy\Cache(null, 'shop', $layers + ['timeout' => patience() . 's']);
$log = ErrorLog::capture();

foreach (['job', "a b\r\n", str_repeat('n', 150), str_repeat('n', 151)] as $name) {
    [$first, $second] = [$cache->lock($name, 600), $cache->lock($name, 600)];
    $steps = [$first->acquire(), $first->acquire(), $second->acquire(), $second->refresh(5), $second->release()];
    show('one holder', $steps, $second->holder() === $first->owner(), $first->release(), $first->release(), $first->holder());
}
$item = fn () => $server->client()->inspect(current(preg_grep('/^mcp1:=shop:l[0-9a-f]{16}=job$/', $server->client()->keys())));
$lock = $cache->lock('job', 600, 'me');
show('equal', $lock == $cache->lock('other'), in_array($lock, [$lock]));
show('stored', $lock->acquire(), $item()->bytes, $item()->ttl > 590);
show('refreshed', $lock->refresh(50), $item()->ttl <= 51, $lock->refresh(40 * 86400), $item()->ttl > 39 * 86400);
show('lasting', $lock->refresh(null), $item()->ttl, $lock->refresh(PHP_INT_MAX), $item()->ttl);
show('in another process', (new Worker())->run('return (new McProxy\Cache(null, "shop"))->lock("job", 1, "me")->release();'));

show('in a builder', $cache->remember('job', 60, fn () => $lock->acquire()), $cache->get('job'), $lock->holder());
show('beside a value', $cache->delete('job'), $lock->holder(), $cache->set('job', 1), $lock->release(), $cache->get('job'));
show('in another namespace', $lock->acquire(), (new McProxy\Cache())->lock('job')->acquire());
show('forced', $cache->lock('job')->forceRelease(), $lock->holder(), $lock->forceRelease());
$lock->acquire();
(new Worker())->run('(new McProxy\Cache(null, "shop"))->clear();');
show('cleared elsewhere', $lock->holder(), $lock->refresh(5), $lock->acquire());

$server->stop();
show('in an outage', $cache->lock('other')->acquire(), $lock->holder(), $lock->release(), $cache->lastError() !== null);
unset($cache);
show('without its cache', $lock->acquire());

$cache = new McProxy\Cache();
$calls = [
    fn () => $cache->lock(''),
    fn () => $cache->lock('a', 0),
    fn () => $cache->lock('a', 1, str_repeat('o', 1001)),
    fn () => $lock->refresh(-1),
    fn () => new McProxy\Lock(),
    fn () => (new ReflectionClass($lock))->newInstanceWithoutConstructor(),
    fn () => clone $lock,
];
foreach ($calls as $call) {
    try {
        $call();
    } catch (Throwable $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
one holder: [true,false,false,false,false] true true false null
one holder: [true,false,false,false,false] true true false null
one holder: [true,false,false,false,false] true true false null
one holder: [true,false,false,false,false] true true false null
equal: false true
stored: true "me" true
refreshed: true true true true
lasting: true -1 true -1
in another process: true
in a builder: true true "me"
beside a value: true "me" true true 1
in another namespace: true true
forced: true null true
cleared elsewhere: null false true
in an outage: false null false true
without its cache: false
McProxy\Cache::lock(): Argument #1 ($name) must not be empty
McProxy\Cache::lock(): Argument #2 ($ttl) must be greater than 0, or null for no expiry
McProxy\Cache::lock(): Argument #3 ($owner) must not be longer than 1000 bytes
McProxy\Lock::refresh(): Argument #1 ($ttl) must be greater than 0, or null for no expiry
Cannot directly construct McProxy\Lock, use McProxy\Cache::lock() instead
Class McProxy\Lock is an internal class marked as final that cannot be instantiated without invoking its constructor
Trying to clone an uncloneable object of class McProxy\Lock
