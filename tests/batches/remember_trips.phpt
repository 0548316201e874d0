--TEST--
rememberMulti() takes at most four round trips, cold or stale
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

batchWritesTogether();
$server = Memcached::start();
foreach (['direct' => $server, 'twemproxy' => Twemproxy::before($server)] as $way => $front) {
    echo "$way\n";
    $relay = Relay::before($front)->use();
    foreach ([40, 100] as $size) {
        $check = function (string $label, array $keys, array $values) use ($relay, $size) {
            $relay->trips();
            $answer = MC::rememberMulti($keys, 600, fn () => $values);
            show("$size $label", atMost(4, $relay->trips()), $answer === $values, MC::getMulti($keys) === $values);
        };
        $keys = keys("$way:$size", $size);
        $check('cold', $keys, values($keys));
        plantStale($server, $keys);
        $check('stale', $keys, values($keys));

        plantStale($server, array_slice($keys, 0, 15));
        array_map($server->client()->delete(...), array_slice($keys, 15, 15));
        $check('stale, cold and fresh', $keys, values($keys));

        $keys = keys("$way:$size:count", $size);
        $check('cold counts', $keys, array_fill_keys($keys, 5));
        MC::increment($keys);
        array_map(MC::expire(...), $keys);
        $check('stale counts that have stepped', $keys, array_fill_keys($keys, 20));
        show('they step from there', MC::increment($keys) === array_fill_keys($keys, 21));
    }
}
?>
--EXPECT--
direct
40 cold: "at most 4" true true
40 stale: "at most 4" true true
40 stale, cold and fresh: "at most 4" true true
40 cold counts: "at most 4" true true
40 stale counts that have stepped: "at most 4" true true
they step from there: true
100 cold: "at most 4" true true
100 stale: "at most 4" true true
100 stale, cold and fresh: "at most 4" true true
100 cold counts: "at most 4" true true
100 stale counts that have stepped: "at most 4" true true
they step from there: true
twemproxy
40 cold: "at most 4" true true
40 stale: "at most 4" true true
40 stale, cold and fresh: "at most 4" true true
40 cold counts: "at most 4" true true
40 stale counts that have stepped: "at most 4" true true
they step from there: true
100 cold: "at most 4" true true
100 stale: "at most 4" true true
100 stale, cold and fresh: "at most 4" true true
100 cold counts: "at most 4" true true
100 stale counts that have stepped: "at most 4" true true
they step from there: true
