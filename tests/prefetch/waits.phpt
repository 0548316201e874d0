--TEST--
A page is learned only as far as its next wait, and its guesses go to all servers at once
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\{keysRead, show};

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$fill = function () {
    $values = array_fill_keys(array_map(fn (int $i) => "key$i", range(1, 60)), 'value');
    MC::set($values);
    (new McProxy\Cache())->setMulti($values, tags: ['tag']);
};
$fill();

$page = '$cache = new McProxy\Cache();
    for ($i = 1; $i <= 60; $i++) {
        $i % $every === 0 && usleep(300);
        $class === "MC" ? MC::get("key$i") : $cache->get("key$i");
    }
    return MC::stats()["request"];';
foreach ([1, 3, 10] as $every) {
    $site = new Site(['every' => $every, 'class' => 'MC']);
    $site->learn($page);
    $keys = keysRead($server, function () use ($site, $page, &$counts) {
        $counts = $site->request($page);
    });
    show("A query before every $every reads: keys, round trips", $keys, $counts['round_trips']);
}

// Each wave counts one round trip for each server.
$server->use(Memcached::start(), Memcached::start());
$fill();
foreach (['MC', 'Cache'] as $class) {
    $site = new Site(['every' => 100, 'class' => $class]);
    $site->learn($page);
    show("$class on three servers", $site->request($page)['round_trips'] <= 9);
}

$server->use();
$site = new Site();
$site->learn('MC::get("key1"); MC::get("filled");');
show('A miss is not kept', $site->request('MC::get("key1"); MC::get("filled"); return ahead();'));
?>
--EXPECT--
A query before every 1 reads: keys, round trips: 60 60
A query before every 3 reads: keys, round trips: 60 21
A query before every 10 reads: keys, round trips: 60 7
MC on three servers: true
Cache on three servers: true
A miss is not kept: [0,0,0]
