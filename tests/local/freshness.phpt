--TEST--
Local cache: only fresh values are served, and leases are decided by the server
--INI--
mcproxy.local_ttl=600
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\waitFor;

require __DIR__ . '/local.inc';

$client = Memcached::start()->use()->client();

$client->plant('stale', 'old', timeout: 60, age: 90);
var_dump(MC::get('stale'));
echo 'stale: ', trips(fn () => MC::get('stale')), ', ', trips(fn () => MC::get('stale')), "\n";

// Under a checker, warming the copy can outlast the value.
$end = waitFor('a local copy', function () use ($client) {
    $client->plant('ageing', 'old', fields: ['_dc_fresh_end' => $end = microtime(true) + 0.5]);
    MC::get('ageing');
    return trips(fn () => MC::get('ageing')) === '"old" in 0' ? $end : false;
});
waitFor('the value to go stale', fn () => microtime(true) > $end);
echo 'the copy went stale, so we rebuild: ', json_encode(MC::get('ageing')), "\n";

$client->plant('early', 'old', fields: ['_dc_cost' => 1000]);
MC::get('early');
echo 'early refresh: ', MC::remember('early', 60, fn () => 'new', early: 1e12), "\n";

$client->plant('n', 1);
MC::get('n');
$client->plant('n', 10);
echo 'counter: ', MC::increment('n'), ' ', MC::get('n'), "\n";

$client->plant('part', 'old');
MC::get('part');
$client->plant('part', 'new');
echo 'inside a builder: ', MC::remember('whole', 60, fn () => MC::get('part')), "\n";
echo 'and after it: ', MC::get('part'), "\n";

$client->plant('part', 'newer');
$proxy = new Memcache_Proxy();
echo 'with a token: ', $proxy->get('part', $flags, $cas), ' ', json_encode($cas === $client->inspect('part')->cas), "\n";
echo 'and after it: ', MC::get('part'), "\n";
?>
--EXPECT--
bool(false)
stale: "old" in 1, "old" in 1
the copy went stale, so we rebuild: false
early refresh: new
counter: 11 11
inside a builder: new
and after it: new
with a token: newer true
and after it: newer
