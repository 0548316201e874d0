--TEST--
User code in the middle of a list may construct the object again, or change its servers
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

final class Meddler
{
    public static Closure $meddle;

    public function __sleep(): array
    {
        (self::$meddle)();
        return [];
    }

    public function __toString(): string
    {
        (self::$meddle)();
        return 'first';
    }
}

$server = Memcached::start();
$client = new McProxy\Memcached();
$rest = array_fill_keys(range('a', 'z'), 1);
$meddlings = [
    'constructed' => static fn () => $client->__construct(),
    'constructed with a server' => static fn () => $client->__construct(null, null, "--SERVER=$server->host:$server->port"),
    'no servers' => static fn () => $client->resetServerList(),
    'more servers' => static fn () => $client->addServers(array_fill(0, 50, [$server->host, $server->port])),
];
foreach ($meddlings as $name => Meddler::$meddle) {
    $client->__construct(null, null, "--SERVER=$server->host:$server->port");
    $client->flush();
    $stored = $client->setMulti(['first' => new Meddler()] + $rest);
    $client->__construct(null, null, "--SERVER=$server->host:$server->port");
    show($name, $stored, count($client->getMulti([new Meddler(), ...array_keys($rest)]) ?: []));
}
?>
--EXPECT--
constructed: false 0
constructed with a server: true 27
no servers: false 0
more servers: true 27
