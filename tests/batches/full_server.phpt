--TEST--
A full memcached -M refuses some writes of a batch, and the rest are stored
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

$log = ErrorLog::capture();

directAndProxied(function (Memcached $server) use ($log) {
    // memcached sets memory aside by item size. Small items keep the page that they have, and larger ones run out.
    $keys = keys('key', 10);
    MC::rememberMulti($keys, 600, values(...));
    $large = str_repeat('x', 10000);
    $fill = fn (int $n) => $server->client()->request("set filler$n 0 0 10100\r\n" . str_repeat('x', 10100) . "\r\n");
    for ($n = 0; $fill($n) === "STORED\r\n"; $n++) {
    }

    $values = array_replace(values($keys), ['key:3' => $large, 'key:7' => $large]);
    $small = array_diff($values, [$large]);
    MC::set(array_fill_keys($keys, 'old value'));
    show('set', MC::set($values), cause(), MC::getMulti($keys) === $small);

    MC::delete($keys);
    $answer = MC::rememberMulti($keys, 600, fn () => $values, lease: 10 * patience());
    show('rememberMulti', $answer === $values, cause(), MC::getMulti($keys) === $small);
    show('the next process', batchWorkers(1)->run(REMEMBER, ['keys' => $keys])[0]);

    // Long keys put the claims themselves among the sizes that have run out.
    $keys = keys(str_repeat('k', 200), 10);
    foreach (range(20, 400, 20) as $size) {
        $item = fn (int $n) => "set $size:$n 0 0 " . (200 + $size) . " noreply\r\n" . str_repeat('x', 200 + $size);
        $server->client()->send(implode("\r\n", array_map($item, range(1, 3500))) . "\r\n");
    }
    $server->client()->request("version\r\n");
    $waits = MC::stats()['request']['waits'];
    $answer = MC::rememberMulti($keys, 600, values(...), lease: 10 * patience());
    show('refused claims', $answer === values($keys), cause(), MC::stats()['request']['waits'] - $waits);
    show('outages', array_values(preg_grep('/unavailable/', $log->lines())));
}, '-M', '-m', '4');
?>
--EXPECT--
direct
set: false "the server is out of memory" true
rememberMulti: true "the server is out of memory" true
the next process: {"right":true,"built":["key:3","key:7"]}
refused claims: true "the server is out of memory" 0
outages: []
twemproxy
set: false "the server is out of memory" true
rememberMulti: true "the server is out of memory" true
the next process: {"right":true,"built":["key:3","key:7"]}
refused claims: true "the server is out of memory" 0
outages: []
