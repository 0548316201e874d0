--TEST--
Envelopes that userland code can write in other shapes are read, and protected when stale
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$shared = new stdClass();

foreach (['fresh' => time() + 7200, 'stale' => time() + 600] as $state => $end) {
    $envelopes = [
        'no value' => ['_dc_life_end' => $end, '_dc_cache_time' => 7200],
        'float times' => ['_dc_cache' => 'v', '_dc_life_end' => $end + 0.5, '_dc_cache_time' => 7200.5],
        'string times' => ['_dc_cache' => 'v', '_dc_life_end' => "$end", '_dc_cache_time' => '7200'],
        'another order' => ['_dc_cache_time' => 7200, '_dc_life_end' => $end, '_dc_cache' => 'v'],
        'another field' => ['by' => $shared, '_dc_cache' => [$shared], '_dc_life_end' => $end, '_dc_cache_time' => 7200],
    ];
    foreach ($envelopes as $name => $envelope) {
        $client->set('k', serialize($envelope), 1);
        show("$state, $name", MC::get('k'), MC::get('k'));
    }
}
?>
--EXPECT--
fresh, no value: null null
fresh, float times: "v" "v"
fresh, string times: "v" "v"
fresh, another order: "v" "v"
fresh, another field: [{}] [{}]
stale, no value: false null
stale, float times: false "v"
stale, string times: false "v"
stale, another order: false "v"
stale, another field: false [{}]
