--TEST--
A read-through callback builds once, and its failure lets the waiters in
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Sandbox, Worker, Workers};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$workers = new Workers(12, new Php(ini: ['mcproxy.local_file' => Sandbox::path('host'), 'mcproxy.lease' => 60]));
$first = new Worker(new Php(ini: ['mcproxy.local_file' => Sandbox::path('other'), 'mcproxy.lease' => 60]));
$connect = '$client = new McProxy\Memcached(); $client->addServer("127.0.0.1", $port);';
$workers->run($connect, ['port' => $server->port]);
$first->run($connect, ['port' => $server->port]);
$get = <<<'PHP'
    return $client->get($key, static function ($client, $key, &$value) {
        usleep(30000);
        $value = $client->increment('builds');
        return true;
    });
    PHP;
$slowly = <<<'PHP'
    try {
        return $client->get($key, static function ($client, $key, &$value) {
            $value = checkpoint();
            return $value === 'throw' ? throw new DomainException() : $value;
        });
    } catch (DomainException) {
        return 'threw';
    }
    PHP;

$server->client()->set('builds', '0', 1);
show('all at once', array_unique($workers->run($get, ['key' => 'cold'])), $server->client()->keys(withLeases: true));

foreach (['value', 'throw'] as $key) {
    $first->begin($slowly, compact('key'))->result();
    $before = $server->client()->stats()['get_misses'];
    $workers->begin($get, compact('key'));
    waitFor('polls', static fn () => $server->client()->stats()['get_misses'] > $before + 50);
    show($key, $first->proceed($key)->result(), array_unique($workers->results()));
}

$first->begin($slowly, ['key' => 'none'])->result();
show('no value', $first->proceed(false)->result(), $workers->all[0]->run($get, ['key' => 'none']));

$workers->all[0]->begin($slowly, ['key' => 'killed'])->result();
$workers->all[0]->kill();
show('killed', array_values(array_unique($workers->run($get, ['key' => 'killed']))), $server->client()->keys(withLeases: true));
?>
--EXPECT--
all at once: [1] ["builds","cold"]
value: "value" ["value"]
throw: "threw" [2]
no value: false 3
killed: [4] ["builds","cold","killed","none","throw","value"]
