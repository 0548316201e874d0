--TEST--
Seeded random values come back the same by every path, and are stored as serialize() writes them
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\connectMemcache;

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();
$client = $server->client();
$raw = connectMemcache($server->host, $server->port);
mt_srand(8196);

function pick(array $choices): mixed
{
    return $choices[array_rand($choices)];
}

function text(): string
{
    $pieces = ['"', ';', '}', ':{', 'a:99:{', "\0", "\r\n", 'END', 'é', 's:12:"_dc_life_end";i:1;', 'R:2;', '7'];
    return implode(array_map(fn () => str_repeat(pick($pieces), pick([0, 1, 1, 2, 200])), range(0, mt_rand(0, 5))));
}

/** @param list<object> $objects those made so far, so that some are shared and some form cycles */
function value(int $depth, array &$objects): mixed
{
    switch (mt_rand($depth > 0 ? 0 : 3, 6)) {
        case 0:
            $objects[] = $object = new stdClass();
            $object->first = value($depth - 1, $objects);
            $object->second = value($depth - 1, $objects);
            return $object;
        case 1:
        case 2:
            for ($array = [], $left = mt_rand(0, 4); $left > 0; $left--) {
                $array[pick([$left, text()])] = value($depth - 1, $objects);
            }
            if ($array && mt_rand(0, 2) === 0) {
                $array['alias'] = &$array[array_key_first($array)];
            }
            return $array;
        case 3:
            return $objects ? pick($objects) : null;
        case 4:
            return text();
        default:
            return pick([true, false, 0, -mt_rand(), PHP_INT_MAX, PHP_INT_MIN, -0.0, mt_rand() / 7, 1e300, INF, NAN]);
    }
}

$agreed = [];
for ($round = 0; $round < 300; $round++) {
    $objects = [];
    $value = value(4, $objects);
    $reads = [];

    MC::set('plain', $value);
    $bytes = $client->get('plain')->bytes;
    $reads['get'] = MC::get('plain');
    if ($client->get('plain')->flags === 1) {
        $end = unserialize($bytes)['_dc_life_end'];
        $agreed['bytes'][] = $bytes === serialize(['_dc_cache' => $value, '_dc_life_end' => $end, '_dc_cache_time' => 7200]);
    }

    MC::set('compressed', $value, true);
    $reads['compressed'] = MC::remember('compressed', 60, fn () => 'built');

    $client->plant('stale', $value, age: 90);
    MC::get('stale');
    $reads['claimed'] = MC::get('stale');

    $client->set('reordered', serialize(['_dc_cache_time' => 60, '_dc_life_end' => time() + 600, '_dc_cache' => $value]), 1);
    $reads['reordered'] = MC::get('reordered');

    $raw->set('raw', $value, pick([0, MEMCACHE_COMPRESSED]));
    $reads['raw'] = $raw->get(['raw'])['raw'];

    foreach ($reads as $path => $read) {
        $agreed[$path][] = serialize($read) === serialize($value);
    }
}
ksort($agreed);
foreach ($agreed as $path => $results) {
    echo "$path: ", count($results) - array_sum($results), " differ\n";
}
var_dump(count($agreed['bytes']) > 200, MC::stats()['request']['errors']);

// PHP does not collect cycles on its way out, and a leak checker would report them.
unset($objects, $value, $reads, $read);
gc_collect_cycles();
?>
--EXPECT--
bytes: 0 differ
claimed: 0 differ
compressed: 0 differ
get: 0 differ
raw: 0 differ
reordered: 0 differ
bool(true)
int(0)
