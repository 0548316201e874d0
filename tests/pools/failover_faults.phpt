--TEST--
Pools: failover when a server dies or hangs under a kept connection, or loses a reply
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
ini_set('mcproxy.timeout', '30');
$memcached = Memcached::start();

/** A pool of two proxies for one memcached, the first proxy, and keys that belong to it. */
function pool(): array
{
    global $memcached;

    [$home, $other] = [FaultyServer::before($memcached), FaultyServer::before($memcached)];
    $other->always(Fault::reply("VERSION proxy\r\n"), '/^version/');
    $m = new Memcache();
    $m->addServer($home->host, $home->port);
    $m->addServer($other->host, $other->port);
    $keys = array_filter(array_map(fn ($n) => "k$n", range(1, 9000)), fn ($k) => $m->findServer($k) === $home->address());
    $keys = array_slice($keys, 0, 200);
    $m->set(array_fill_keys($keys, 5));
    return [$m, $home, $keys, $other];
}

[$m, $home, $keys, $other] = pool();
$k = $keys[0];
$ones = array_fill_keys($keys, 1);
$revive = function () use ($m, $home, $keys): void {
    $home->heal();
    waitFor('the keys to come home', fn () => $m->findServer($keys[0]) === $home->address());
    $m->set(array_fill_keys($keys, 5));
};

echo "-- The call that finds it dead\n";
foreach (
    [
        'get' => fn () => $m->get($k),
        'get of many' => fn () => array_sum($m->get($keys)),
        'set' => fn () => [$m->set($k, 6), $m->get($k)],
        'set of many' => fn () => [$m->set($ones), array_sum($m->get($keys))],
        'replace of many' => fn () => [$m->replace($ones), array_sum($m->get($keys))],
        'add' => fn () => [$memcached->client()->delete($k), $m->add($k, 7), $m->get($k)],
        'delete of many' => fn () => [$m->delete($keys), $m->get($keys)],
    ] as $label => $call
) {
    $home->refuse();
    show($label, $call(), str_starts_with($m->lastError(), $home->address()));
    $revive();
}

echo "-- What may have been applied is not sent again\n";
$home->on('/^incr/', Fault::dropReply());
show('increment', $m->increment($k), $m->get($k));
$home->on('/^append/', Fault::dropReply());
show('append', $m->append($k, '0'), $m->get($k));
show('one lost reply moves no key', $m->findServer($k) === $home->address());
$home->refuse();
show('a closed connection costs none of many', count(array_filter($m->increment($keys))));
$revive();

echo "-- A dead server is not dialled for every key\n";
$home->always(Fault::close());
$before = $home->connections();
show('answers', $m->replace($ones), array_sum(array_map($m->get(...), $keys)));
show('few connections', $home->connections() - $before < count($keys));
$revive();

echo "-- A hung server\n";
$m->setServerParams($home->host, $home->port, 0.1);
$home->always(Fault::hang());
show('answers', array_sum(array_map($m->get(...), $keys)), $m->increment($k));

echo "-- All dead\n";
ini_set('memcache.max_failover_attempts', (string) PHP_INT_MAX);
$other->refuse();
show('answers', $m->get($k), $m->set($k, 1), $m->increment($k), $m->get([$k, 'x']));
?>
--EXPECT--
-- The call that finds it dead
get: 5 true
get of many: 1000 true
set: [true,6] true
set of many: [true,200] true
replace of many: [true,200] true
add: [true,true,7] true
delete of many: [true,[]] true
-- What may have been applied is not sent again
increment: false 6
append: false 60
one lost reply moves no key: true
a closed connection costs none of many: 200
-- A dead server is not dialled for every key
answers: true 200
few connections: true
-- A hung server
answers: 1000 6
-- All dead
answers: false false false []
