--TEST--
Prefetching loses no update under a free flock(), and outdates no read after a query to a local service
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Process, Sandbox, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$site = new Site(['file' => Sandbox::file('lock')], 'waits');

// A rival has the lock, and gives it up, between the page's first read and its own turn.
$page = '$cache = eval("return $client;");
    $add = function () use ($cache, $file) {
        flock($lock = fopen($file, "r"), LOCK_EX);
        $cache->set("total", $cache->get("total") + 1);
    };
    $cache->get("first");
    $cache->get("second");
    $rival && $other->spin($rival);
    $add();
    return [ahead()[1], $cache->get("total")];';
$clients = ['Memcache' => 'plain()', 'MC' => 'new MC()', 'Cache' => 'new McProxy\Cache()'];

foreach ($clients as $name => $client) {
    $own = Memcached::start()->use();
    $site->ini['mcproxy.servers'] = $own->address();
    $site->request('$cache = eval("return $client;");
        array_map(fn ($key) => $cache->set($key, 0), ["first", "second", "total"]);', compact('client'));
    $site->learn($page, ['client' => $client, 'rival' => '']);

    $site->request('(eval("return $client;"))->set("total", 100);', compact('client'));
    $key = current(preg_grep('/total$/', $own->client()->keys()));
    $item = $own->client()->get($key);
    $site->request('(eval("return $client;"))->set("total", 99);', compact('client'));
    $rival = "set $key $item->flags 0 " . strlen($item->bytes) . "\r\n$item->bytes\r\n";
    show($name, $site->request('$other = other();' . $page, compact('client', 'rival')));
}

// On one processor, the service can answer only by preempting a page that never waits.
$server->use();
$site = new Site(shim: null);
preg_match('/^Cpus_allowed_list:\s*(\d+)/m', file_get_contents('/proc/self/status'), $allowed);
foreach ([$server->process->pid, $site->request('return getmypid();')] as $pid) {
    (new Process(['taskset', '-apc', $allowed[1], (string) $pid]))->wait();
}
$server->client()->set('first', '1');
$server->client()->set('data', 'old');
$start = '$plain = plain(); $other = other(); $other->get("first"); $plain->get("first");';
$end = 'return [ahead()[0], $plain->get("data")];';
do {
    $site->learn($start . $end);
    $server->client()->set('data', 'old');
    [$fetched, $data] = $site->request($start . '$other->spin("set data 0 0 3\r\nnew\r\n");' . $end);
} while (!$fetched && ($tries = ($tries ?? 0) + 1) < 20);
show('after a query', $fetched, $data);
?>
--EXPECT--
Memcache: [1,101]
MC: [1,101]
Cache: [1,101]
after a query: 1 "new"
