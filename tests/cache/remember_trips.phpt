--TEST--
Cache: a build takes four round trips at most, and memory in proportion to its keys
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\{elsewhere, show};

require __DIR__ . '/helpers.inc';

$relay = Relay::before(Memcached::start('-m', '256'))->use();
$keysOf = fn (int $count) => array_map(fn (int $i) => "key$i", range(1, $count));

foreach (['no tags' => [[], []], 'named' => [['a', 'b'], []], 'late' => [[], ['a', 'b']]] as $name => [$named, $late]) {
    foreach ([[1, 10], [1, 100000], [40, 10]] as [$count, $size]) {
        $cache = new Cache(namespace: "$name $count $size");
        $keys = $keysOf($count);
        $build = function (array $keys, Build $build) use ($late, $size) {
            $build->tag(...$late);
            return array_fill_keys($keys, random_bytes($size));
        };
        $remember = fn () => $count > 1
            ? $cache->rememberMulti($keys, 600, $build, tags: $named)
            : $cache->remember('key1', 600, fn (Build $b) => $build($keys, $b)['key1'], tags: $named);
        $cold = $relay->tripsOf($remember);
        array_map($cache->expire(...), $keys);
        show("$name, $count of $size bytes", $cold, $relay->tripsOf($remember), count($cache->getMulti($keys)));
    }
}

// Each value gets the tags of all.
$peaks = array_map(fn (int $count) => elsewhere()->run(<<<'PHP'
    $remember = fn () => $cache->rememberMulti($keys, 600, function (array $keys, McProxy\Build $build) {
        $build->tag(...$keys);
        return array_fill_keys($keys, 'value');
    });
    $cache->clear();
    $before = memory_get_usage();
    $counts = [count($remember()), count($remember()), $cache->expireTags(['key1']), count($remember())];
    return $counts === [count($keys), count($keys), true, count($keys)] ? memory_get_peak_usage() - $before : null;
    PHP, ['keys' => $keysOf($count)]), getenv('MCPROXY_CHECKER') ? [20, 80] : [200, 800]);
show('Four times the keys', is_int($peaks[1]) && $peaks[1] <= 4 * max($peaks[0], 0) + (getenv('MCPROXY_CHECKER') ? 1 << 20 : 0));
?>
--EXPECT--
no tags, 1 of 10 bytes: 3 3 1
no tags, 1 of 100000 bytes: 3 3 1
no tags, 40 of 10 bytes: 3 3 40
named, 1 of 10 bytes: 3 3 1
named, 1 of 100000 bytes: 3 3 1
named, 40 of 10 bytes: 3 3 40
late, 1 of 10 bytes: 4 4 1
late, 1 of 100000 bytes: 4 4 1
late, 40 of 10 bytes: 4 4 40
Four times the keys: true
