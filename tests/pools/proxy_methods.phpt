--TEST--
Pools: Memcache_Proxy's inherited methods keep to the envelope on every server
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

function check(string $what, bool $holds): void
{
    echo $what, $holds ? '' : ': FAILED', "\n";
}

ini_set('mcproxy.timeout', '30');
$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$servers[0]->use();
set_error_handler(fn (int $level, string $message) => (bool) print("$message\n"));

$proxy = new Memcache_Proxy();
$raw = new Memcache();
$raw->addServer($servers[0]->host, $servers[0]->port);
foreach ([$proxy, $raw] as $pool) {
    $pool->addServer($servers[1]->host, $servers[1]->port, true, 2);
    $pool->addServer($servers[2]->host, $servers[2]->port, true, 2);
}
$keys = array_map(fn (int $n) => "key$n", range(1, 200));
$all = fn (mixed $value) => array_fill_keys($keys, $value);
$enveloped = fn () => array_map(fn (array $envelope) => $envelope['_dc_cache'], $raw->get($keys));

check('replace needs a value', !$proxy->replace($all(1)) && $enveloped() === []);
check('add', $proxy->add($all(1)) && !$proxy->add($all(2)) && $enveloped() === $all(1));
check('every server has keys', min(array_map(fn (Memcached $server) => count($server->client()->keys()), $servers)) > 0);
check('increment', $proxy->increment($keys, 4) === $all(5) && $enveloped() === $all(5));
check('decrement', $proxy->decrement($keys) === $all(4) && $proxy->get($keys) === $all(4));
check('a shadow is placed by its own name', count($raw->get(array_map(fn ($key) => "{$key}_increment", $keys))) === 200);
check('replace restarts the count', $proxy->replace($all(20)) && $proxy->increment($keys) === $all(21));

$proxy->get($keys, $flags, $tokens);
$swap = fn (int $value) => array_filter($keys, fn (string $key) => $proxy->cas($key, $value, 0, 60, $tokens[$key]));
check('cas takes a token once', $swap(30) === $keys && $swap(40) === [] && $enveloped() === $all(30));
check('cas restarts the count', $proxy->increment($keys) === $all(31));

check('joining is refused', !$proxy->append('key1', 'x') && !$proxy->prepend('key1', 'x') && $proxy->get('key1') === 31);
check('delete takes the shadows', $proxy->delete($keys) && array_merge(...array_map(fn ($server) => $server->client()->keys(), $servers)) === []);
check('flush', $proxy->set($all('v')) && $proxy->flush() && $proxy->get($keys) === []);
check('getExtendedStats', array_keys($proxy->getExtendedStats()) === array_map(fn ($server) => $server->address(), $servers));
?>
--EXPECT--
replace needs a value
add
every server has keys
increment
decrement
a shadow is placed by its own name
replace restarts the count
cas takes a token once
cas restarts the count
Memcache_Proxy::append(): Bytes cannot be joined to an envelope without breaking it; use get() and set()
Memcache_Proxy::prepend(): Bytes cannot be joined to an envelope without breaking it; use get() and set()
joining is refused
delete takes the shadows
flush
getExtendedStats
