--TEST--
Host store: under seeded random calls, outages and constant eviction, a read gives the last write or a miss
--INI--
mcproxy.local_size=128K
mcproxy.outage_ttl=600
mcproxy.outage_gets=1
--FILE--
<?php
use McProxy\Tests\{ErrorLog, FaultyServer, Memcached};

require __DIR__ . '/../support/bootstrap.inc';

// Pairs with the same hash share a slot. The list of missed writes has room for all, and for their shadows.
const KEYS = ['Ez', 'FY', 'xEz', 'xFY', 'a', 'b', 'c', 'd', 'caché', 'last'];

/** The model is the site's database, whose every change is followed by a set or a delete. */
function play(int $seed, FaultyServer $server): array
{
    mt_srand($seed);
    array_map(MC::delete(...), KEYS);
    $model = [];
    $seen = ['up' => 0, 'down' => 0, 'missed' => 0];
    $down = false;

    for ($step = 0; $step < 1500; $step++) {
        [$key, $dice] = [KEYS[mt_rand(0, count(KEYS) - 1)], mt_rand(1, 50)];
        $fresh = str_pad("$step", mt_rand(0, 1) ? mt_rand(5, 50) : mt_rand(8000, 12000), " $step");
        $value = $model[$key] ??= $fresh;

        if ($dice === 1) {
            ($down = !$down) ? $server->refuse() : $server->heal();
        } elseif ($dice === 2) {
            ini_set('mcproxy.local_ttl', (string) (600 * mt_rand(0, 1)));
        } elseif ($dice <= 6) {
            $model[$key] = $fresh;
            MC::delete($key);
        } elseif ($dice <= 18) {
            MC::set($key, $model[$key] = $fresh, false, 600);
            // Nothing has had the time to evict it.
            $value = mt_rand(0, 1) ? MC::get($key) : $fresh;
        } elseif ($dice <= 26) {
            $value = MC::remember($key, 600, fn () => $model[$key], wait: 0);
        } elseif (($value = MC::get($key)) === false) {
            MC::set($key, $value = $model[$key], false, 600);
            $seen['missed'] += $down;
        } else {
            $seen[$down ? 'down' : 'up']++;
        }
        if ($dice > 6 && $value !== $model[$key]) {
            printf("Seed %d, step %d: %s is %.20s, not %.20s\n", $seed, $step, $key, json_encode($value), $model[$key]);
            break;
        }
    }
    $server->heal();
    return $seen;
}

$log = ErrorLog::capture();
$server = FaultyServer::before(Memcached::start())->use();

// MCPROXY_SEEDS=1-200 plays more seeds.
$seeds = explode('-', getenv('MCPROXY_SEEDS') ?: '1-2');
$runs = array_map(fn (int $seed) => play($seed, $server), range((int) $seeds[0], (int) end($seeds)));

foreach (['up' => 'hits while up', 'down' => 'hits while down', 'missed' => 'misses while down'] as $name => $label) {
    echo "$label: ", array_sum(array_column($runs, $name)) > 20 ? 'many' : 'few', "\n";
}
?>
--EXPECT--
hits while up: many
hits while down: many
misses while down: many
