--TEST--
A known page of 30 gets, each key taken from the value before, takes at most two round trips to a server
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Relay, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$clients = [
    'MC' => '$get = MC::get(...); $set = MC::set(...);',
    'remember' => '$get = fn ($key) => MC::remember($key, 600, fn () => "built"); $set = MC::set(...);',
    'Memcache_Proxy' => '$client = new Memcache_Proxy(); $get = $client->get(...); $set = $client->set(...);',
    'Memcache' => '$client = plain(); $get = $client->get(...); $set = $client->set(...);',
    'functions' => '$client = plain(); $get = fn ($key) => memcache_get($client, $key); $set = $client->set(...);',
];
$fill = 'for ($i = 0; $i < 30; $i++) { $set("$name$i", $name . $i + 1); }';
$chain = 'for ($key = "{$name}0", $i = 0; $i < 30; $i++) { $key = $get($key); } return $key;';
$misses = 'return count(array_keys(array_map(fn ($i) => $get("no$name$i"), range(1, 30)), false, true));';

$relays = [Relay::before(Memcached::start()), Relay::before(Memcached::start())];
$relays[0]->use();
$site = new Site();
$measure = function (string $code, string $name, int $most) use ($site, $relays): array {
    $site->learn($code, ['name' => $name]);
    array_map(fn (Relay $relay) => $relay->trips(), $relays);
    $result = $site->request($code, ['name' => $name]);
    $trips = $relays[0]->trips() + $relays[1]->trips();
    return [$result, $trips >= 1 && $trips <= $most ? 'few' : $trips];
};

foreach ($clients as $name => $client) {
    $site->request($client . $fill, ['name' => $name]);
    show($name, ...$measure($client . $chain, $name, 2));
}
show('misses of MC', ...$measure($clients['MC'] . $misses, 'MC', 2));
show('misses of Memcache', ...$measure($clients['Memcache'] . $misses, 'Memcache', 2));

$site->ini['mcproxy.prefetch'] = '0';
show('off', ...$measure($clients['MC'] . $chain, 'MC', 2));

$site->ini = ['mcproxy.prefetch' => '600', 'mcproxy.servers' => "{$relays[0]->address()},{$relays[1]->address()}"];
foreach (['MC', 'Memcache'] as $name) {
    $site->request($clients[$name] . $fill, ['name' => "two$name"]);
    show("$name on two servers", ...$measure($clients[$name] . $chain, "two$name", 4));
}
?>
--EXPECT--
MC: "MC30" "few"
remember: "remember30" "few"
Memcache_Proxy: "Memcache_Proxy30" "few"
Memcache: "Memcache30" "few"
functions: "functions30" "few"
misses of MC: 30 30
misses of Memcache: 30 30
off: "MC30" 30
MC on two servers: "twoMC30" "few"
Memcache on two servers: "twoMemcache30" "few"
