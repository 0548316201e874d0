--TEST--
Each class has its peer's timeout, unless the site or the program sets one
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
$get = 'return $cache->get("{$k}a");';
$remember = 'return $cache->remember("{$k}a", 600, fn () => false);';
$option = fn (string $name, int $value) => "\$cache->setOption(Memcached::OPT_{$name}_TIMEOUT, $value);";
$others = $option('SEND', 100000) . $option('RECV', 100000) . $option('CONNECT', 2000);
$connect = '[$host, $port] = $cache::server(); $cache = new Memcache(); $cache->connect($host, $port, 2);';

// A class, the site's timeout, the program's own, the call, and pauses that are shorter and longer than its timeout.
$cases = [
    'Memcached' => ['Memcached', null, '', $get, [4.5, 5.5]],
    'Cache' => ['Cache', null, '', $get, [4.5, 5.5]],
    'Memcache' => ['Memcache', null, '', $get, [0.7, 1.5]],
    'MC' => ['MC', null, '', $get, [0.7, 1.5]],
    'Memcache_Proxy' => ['Memcache_Proxy', null, '', $get, [0.7, 1.5]],
    'memcachedb' => ['memcachedb', null, '', $get, [0.7, 1.5]],
    'MC::remember' => ['MC', null, '', $remember, [0.2, 0.9]],
    'Cache::remember' => ['Cache', null, '', $remember, [0.2, 0.9]],
    'Memcached, site' => ['Memcached', '2', '', $get, [1.5, 2.5]],
    'MC, site' => ['MC', '2', '', $get, [1.5, 2.5]],
    'remember, site' => ['Cache', '2', '', $remember, [1.5, 2.5]],
    'OPT_POLL_TIMEOUT' => ['Memcached', '1', $option('POLL', 2000), $get, [1.5, 2.5]],
    'connect()' => ['Memcache', '1', $connect, $get, [1.5, 2.5]],
    'other options' => ['Memcached', null, $others, $get, [4.5, 5.5]],
];
$workers = [];
foreach ($cases as $name => [$class, $site, $own, , $pauses]) {
    foreach ($pauses as $number => $pause) {
        $workers[$name][$number] = $worker = caller($class, ownHost($site ? ['mcproxy.timeout' => $site] : []));
        $worker->run($own . '$cache->set("{$k}a", "served");');
    }
}

$server->pause();
$end = now() + 5.5;
foreach ($cases as $name => [, , , $call, $pauses]) {
    foreach ($pauses as $number => $pause) {
        $workers[$name][$number]->begin($call, at: $end - $pause);
    }
}
resumeAt($server, $end);
foreach ($workers as $name => $pair) {
    show($name, ...results($pair));
}
?>
--EXPECT--
Memcached: "served" false
Cache: "served" false
Memcache: "served" false
MC: "served" false
Memcache_Proxy: "served" false
memcachedb: "served" false
MC::remember: "served" false
Cache::remember: "served" false
Memcached, site: "served" false
MC, site: "served" false
remember, site: "served" false
OPT_POLL_TIMEOUT: "served" false
connect(): "served" false
other options: "served" false
