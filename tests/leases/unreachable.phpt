--TEST--
A server that fails is not a held lease
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $remember = function (string $name, string $key) use ($cache): void {
        show($name, $cache->remember($key, 600, fn () => 'built'), preg_replace('/:\d+/', ':port', $cache->lastError()));
    };

    $faulty = FaultyServer::before($scene->server)->use();
    $faulty->refuse();
    $remember('down', 'a');
    show('a batch', $cache->rememberMulti(['a', 'b'], 600, fn (array $keys) => array_fill_keys($keys, 'built')));

    $faulty = FaultyServer::before($scene->server)->use()->always(Fault::close(), '/^(add|cas) /');
    $scene->plantStale('b');
    $remember('the claim is cut off', 'b');

    $full = Fault::reply("SERVER_ERROR out of memory storing object\r\n");
    $faulty = FaultyServer::before($scene->server)->use()->always($full, '/^(add|cas) /');
    $remember('the claim is refused', 'b');
    $remember('the same with no old value', 'c');
    show('waits', $cache->stats()['request']['waits']);

    $scene->server->use();
    $builder = $scene->building('d');
    $waiter = $scene->waiting('d');
    $scene->server->stop();
    show('down during a wait', $waiter->result(), $builder->proceed('built')->result());
});
?>
--EXPECTF--
down: "built" "%sconnection refused"
a batch: {"a":"built","b":"built"}
the claim is cut off: "built" "%sconnection lost"
the claim is refused: "old" "%sout of memory"
the same with no old value: "built" "%sout of memory"
waits: 0
down during a wait: "waiter's" "built"
