--TEST--
A reply that was fetched ahead gives way to any wait, own writes, locks, tokens, counters, polls, builds and age
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$site = new Site();

$steps = [
    'nothing' => '',
    'a sleep' => 'usleep(1000);',
    'a query' => '[$ours, $theirs] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        stream_set_timeout($ours, 0, 1000); fgets($ours);',
    'another process' => 'proc_close(proc_open("sleep 0.01", [], $pipes));',
    'a real read' => '$plain->get("count");',
    'own set' => '$plain->set("data", "own");',
    'own delete' => '$plain->delete("data");',
    'own append' => '$plain->append("data", "er");',
    'own set by another object' => 'plain()->set("data", "own");',
    'own set while off' => 'ini_set("mcproxy.prefetch", "0"); $plain->set("data", "own"); ini_set("mcproxy.prefetch", "600");',
    'flush' => '$plain->flush();',
    'lock' => '$plain->add("lock", 1);',
    'lock of MC' => 'MC::add("lock", 1);',
    'lock of Cache' => '(new McProxy\Cache())->lock("lock")->acquire();',
    'token of the key' => 'return [$fetched, $plain->get("data", $flags, $cas)];',
    'token of another key' => '$plain->get("count", $flags, $cas);',
    'counter' => '$plain->increment("count");',
    'second read' => '$plain->get("data");',
    'poll' => '$plain->get("flag"); other()->set("flag", "up"); $plain->get("flag");',
    'inside a builder' => 'return [$fetched, MC::remember("built", 600, fn () => $plain->get("data"))];',
    'after a build' => 'MC::remember("built", 600, fn () => 1);',
    'age' => 'ini_set("mcproxy.prefetch", "0.01"); usleep(20000);',
    'switched off' => 'ini_set("mcproxy.prefetch", "0");',
];
$start = '$plain = plain(); $other = other(); $other->get("first"); $plain->get("first"); $fetched = ahead()[0] > 0;';

// The page only computes while the key is changed behind its back.
$change = '$other->spin("set data 0 0 3\r\nnew\r\n");';
$end = 'return [$fetched, $plain->get("data")];';

foreach ($steps as $name => $step) {
    $server->client()->request("flush_all\r\n");
    $server->client()->set('data', 'old');
    $server->client()->set('count', '1');
    $site->learn($start . $end);
    show($name, ...$site->request($start . $change . $step . $end));
}

$site->learn($start . $end);
$site->request($start);
$server->client()->set('data', 'newest');
show('next request', $site->request('return plain()->get("data");'));
?>
--EXPECT--
nothing: true "old"
a sleep: true "new"
a query: true "new"
another process: true "new"
a real read: true "new"
own set: true "own"
own delete: true false
own append: true "newer"
own set by another object: true "own"
own set while off: true "own"
flush: true false
lock: true "new"
lock of MC: true "new"
lock of Cache: true "new"
token of the key: true "new"
token of another key: true "new"
counter: true "new"
second read: true "new"
poll: true "new"
inside a builder: true "new"
after a build: true "new"
age: true "new"
switched off: true "new"
next request: "newest"
