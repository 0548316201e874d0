--TEST--
A value that the server refuses fails by itself, and no other key of its batch suffers
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

$log = ErrorLog::capture();
ini_set('memcache.compress_threshold', '0');

directAndProxied(function () use ($log) {
    foreach ([20000, 200000] as $size) {
        $keys = keys("set$size", 10);
        $others = array_diff_key(values($keys), [$keys[4] => 0]);
        MC::set(array_fill_keys($keys, 'old'));
        $stored = MC::set(array_replace(values($keys), [$keys[4] => str_repeat('x', $size)]));
        show("set of $size bytes", $stored, cause(), MC::getMulti($keys) === $others);

        $keys = keys("remember$size", 10);
        $others = array_diff_key(values($keys), [$keys[4] => 0]);
        $values = array_replace(values($keys), [$keys[4] => str_repeat('x', $size)]);
        $answer = MC::rememberMulti($keys, 600, fn () => $values, lease: 10 * patience());
        show('rememberMulti', $answer === $values, cause(), MC::getMulti($keys) === $others);
        show('the next process builds', batchWorkers(1)->run(REMEMBER, ['keys' => $keys])[0]['built']);
    }
    show('outages', array_values(preg_grep('/unavailable/', $log->lines())));
}, '-I', '16k', '-o', 'slab_chunk_max=8192');
?>
--EXPECT--
direct
set of 20000 bytes: false "the value is too large for the server" true
rememberMulti: true "the value is too large for the server" true
the next process builds: ["remember20000:5"]
set of 200000 bytes: false "the value is too large for the server" true
rememberMulti: true "the value is too large for the server" true
the next process builds: ["remember200000:5"]
outages: []
twemproxy
set of 20000 bytes: false "the value is too large for the server" true
rememberMulti: true "the value is too large for the server" true
the next process builds: ["remember20000:5"]
set of 200000 bytes: false "the value is too large for the server" true
rememberMulti: true "the value is too large for the server" true
the next process builds: ["remember200000:5"]
outages: []
