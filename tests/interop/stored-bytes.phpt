--TEST--
Items as the first release stores them must always be read, and are what is written today
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

// Servers outlive deploys, so these bytes may be added to but never changed. 4102444800 is the year 2100.
const PLAIN = 'a:3:{s:9:"_dc_cache";s:5:"value";s:12:"_dc_life_end";i:4102444800;s:14:"_dc_cache_time";i:120;}';
const WITH_STALE = 'a:5:{s:9:"_dc_cache";s:5:"value";s:12:"_dc_life_end";i:4102444800;s:14:"_dc_cache_time";i:90;'
    . 's:13:"_dc_fresh_end";d:4102444770.25;s:13:"_dc_stale_end";d:4102444800.25;}';
const WITH_COST = 'a:4:{s:9:"_dc_cache";s:5:"value";s:12:"_dc_life_end";i:4102444800;s:14:"_dc_cache_time";i:120;'
    . 's:8:"_dc_cost";d:30.5;}';
const CLAIMED = 'a:6:{s:9:"_dc_cache";s:5:"value";s:12:"_dc_life_end";i:1700000000;s:14:"_dc_cache_time";i:120;'
    . 's:13:"_dc_stale_end";d:4102444800.5;s:9:"_dc_lease";i:4503599627370497;s:13:"_dc_lease_end";d:1700000005.5;}';
const PLACEHOLDER = 'a:2:{s:9:"_dc_lease";i:4503599627370497;s:13:"_dc_lease_end";d:1700000005.5;}';
const TIMED = 'a:3:{s:9:"_dc_lease";i:4503599627370497;s:13:"_dc_lease_end";d:1700000005.5;s:14:"_dc_lease_time";i:5;}';
const FAILED_TWICE = 'a:3:{s:9:"_dc_lease";i:4503599627370497;s:12:"_dc_outdated";i:77;s:12:"_dc_failures";i:2;}';
const COUNT = 'a:3:{s:9:"_dc_cache";i:41;s:12:"_dc_life_end";i:4102444800;s:14:"_dc_cache_time";i:120;}';
const PLAIN_IN_ZLIB = '789c4bb432b6aa2eb6b2b4528a4f498e4f4e4cce4855b22eb632b5522a4bcc2905b30d8d20923999'
    . '69a9f1a979294ad699562686064626262616060620052648bae34b327353414a0c8d0cac6b0176c81cf1';

$client = Memcached::start()->use()->client();
$read = function (string $bytes, int $flags = 1) use ($client): array {
    $client->set('k', $bytes, $flags);
    return [MC::get('k'), MC::lastError()];
};
$field = fn (string $name) => unserialize($client->get('k')->bytes)[$name];
$isUnchanged = fn (string $bytes) => $client->get('k')->bytes === $bytes;
$leased = fn (string $bytes) => str_replace('1700000005', (string) (time() + 600), $bytes);

echo "-- read\n";
show('plain', ...$read(PLAIN));
show('padded', ...$read(PLAIN . ' '));
show('compressed', ...$read(hex2bin(PLAIN_IN_ZLIB), 3));
show('with stale', ...$read(WITH_STALE));
show('past its fresh end', ...$read(str_replace('4102444770', '1700000000', WITH_STALE)), ...[MC::get('k')]);
show('past its stale end', ...$read(str_replace('d:41024', 'd:17000', WITH_STALE)), ...[MC::get('k')]);
show('with cost', ...$read(WITH_COST));
$read(str_replace('4102444800', (string) (time() + 30), WITH_COST));
show('its cost stretches the lease', $field('_dc_lease_end') > time() + 30);
show('claimed', ...$read($leased(CLAIMED)));
show('claimed, and lapsed', ...$read(CLAIMED), ...[(float) $field('_dc_lease')]);
show('placeholder', ...$read($leased(PLACEHOLDER)));
show('it is not ours to fill', MC::remember('k', 60, fn () => 'mine', wait: 0), MC::get('k'));
show('placeholder, lapsed', ...$read(PLACEHOLDER), ...[MC::remember('k', 60, fn () => (float) $field('_dc_lease'))]);
show('timed placeholder, lapsed', ...$read(TIMED), ...[MC::remember('k', 60, fn () => $field('_dc_lease_time'))]);
show('failed twice', ...$read(FAILED_TWICE), ...[MC::remember('k', 60, fn () => $field('_dc_failures') === 2), MC::get('k')]);
foreach (['50', ' 50', '+50'] as $shadow) {
    $client->set('n', COUNT, 1);
    $client->set('n_increment', $shadow, 768);
    show("shadow \"$shadow\"", MC::increment('n'));
}

echo "-- written\n";
$shape = fn (string $bytes) => preg_replace('/[id]:[\d.]+;/', '#', $bytes);
$isLike = fn (string $fixture) => $client->get('k')->flags === 1 && $shape($client->get('k')->bytes) === $shape($fixture);

show('plain', MC::set('k', 'value') && $isLike(PLAIN));
$client->plant('k', 'value', age: 90);
show('claimed', MC::get('k') === false && $isLike(CLAIMED));
MC::delete('k');
show('placeholder', MC::remember('k', 60, fn () => $isLike(TIMED)));
MC::delete('k');
MC::remember('k', 60, fn () => usleep(3000) ?? 'value');
show('with cost', $isLike(WITH_COST));
MC::delete('k');
MC::remember('k', 60, fn () => usleep(3000) ?? 'value', stale: 30);
show('with stale and cost', $isLike('a:6' . substr(WITH_STALE, 3, -1) . 's:8:"_dc_cost";d:0.003;}'));
foreach ([50, '50'] as $count) {
    MC::set('n', $count);
    show('shadow', $client->get('n_increment')->bytes, $client->get('n_increment')->flags);
}
?>
--EXPECT--
-- read
plain: "value" null
padded: "value" null
compressed: "value" null
with stale: "value" null
past its fresh end: false null "value"
past its stale end: false null false
with cost: "value" null
its cost stretches the lease: true
claimed: "value" null
claimed, and lapsed: false null 4503599627370497.0
placeholder: false null
it is not ours to fill: "mine" false
placeholder, lapsed: false null 4503599627370497.0
timed placeholder, lapsed: false null 10
failed twice: false null true true
shadow "50": 51
shadow " 50": 51
shadow "+50": 51
-- written
plain: true
claimed: true
placeholder: true
with cost: true
with stale and cost: true
shadow: "+50" 768
shadow: " 50" 768
