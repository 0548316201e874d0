--TEST--
To the Symfony adapter a broken object is a miss, and its logger hears of each outage once
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php
use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\{ErrorLog, Memcached, Worker};
use Symfony\Component\Cache\Marshaller\DefaultMarshaller;

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Lines.inc';

final class Sleepy
{
    public function __wakeup(): void
    {
        throw new Exception('cannot wake');
    }
}

ErrorLog::capture();
$server = Memcached::start()->use();
$cache = new Adapter('test');
$cache->setLogger($log = new Lines());

(new Worker())->run('
    require $file;
    final class Gone {}
    (new McProxy\Adapter\Symfony\Adapter("test"))->get("gone", fn () => [new Gone()]);
', ['file' => __DIR__ . '/../autoload.inc']);
$cache->save($cache->getItem('sleepy')->set(new Sleepy()));
foreach (['gone', 'sleepy'] as $key) {
    show($key, $cache->getItem($key)->isHit(), count($log->take()), $cache->get($key, fn () => 'new'), $cache->get($key, fn () => 'again'));
    $log->take();
}

$cache->saveDeferred($cache->getItem('closure')->set(fn () => 1));
$cache->saveDeferred($cache->getItem('beside')->set(1));
show('not serializable', $cache->commit(), $cache->hasItem('beside'), $cache->get('closure', fn () => fn () => 2)(), $log->take());
try {
    (new Adapter('test', marshaller: new DefaultMarshaller(false, true)))->get('closure', fn () => fn () => 2);
} catch (ValueError $error) {
    show('in debug mode', $error->getMessage());
}
try {
    $cache->get('throws', fn () => throw new Exception('from the callback'));
} catch (Exception $error) {
    show('thrown', $error->getMessage(), $log->take());
}
show('too large', $cache->save($cache->getItem('large')->set(random_bytes(2 << 20))), count($log->take()));

$socket = Memcached::onSocket();
$onSocket = new Adapter(servers: $socket->address());
$onSocket->setLogger($log);
foreach ([[$server, $cache], [$server, $cache], [$socket, $onSocket]] as [$down, $pool]) {
    $down->stop();
    for ($i = 0; $i < 20; $i++) {
        $pool->get("k$i", fn () => 1);
        $pool->save($pool->getItem('k'));
        $pool->invalidateTags(['t']);
        $pool->reset();
    }
    $lines = $log->take();
    show('outage', count($lines), str_contains($lines[0], $down->name()));
    $down->restart();
    waitFor('the server', fn () => $pool->save($pool->getItem('k')));
    $log->take();
}
?>
--EXPECT--
gone: false 1 "new" "new"
sleepy: false 1 "new" "new"
not serializable: false true 2 ["Cannot save the value of sha256:6d4cb937d6d2: Serialization of 'Closure' is not allowed","Cannot save the value of sha256:6d4cb937d6d2: Serialization of 'Closure' is not allowed"]
in debug mode: "Serialization of 'Closure' is not allowed"
thrown: "from the callback" []
too large: false 1
outage: 1 true
outage: 1 true
outage: 1 true
