--TEST--
Laravel's store takes the memcached driver's settings, and names a misspelt one
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use Illuminate\Support\Facades\Cache;
use McProxy\Adapter\Laravel\StockSettings;
use McProxy\Memcached as Options;
use McProxy\Tests\{Laravel, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

$servers = [Memcached::start(), Memcached::onSocket(), Memcached::onIpv6()];
$stock = ['driver' => 'mcproxy', 'persistent_id' => 'shop'] + Laravel::stockStore(...$servers);
$options = [Options::OPT_CONNECT_TIMEOUT => 2000, Options::OPT_POLL_TIMEOUT => 3000, Options::OPT_COMPRESSION => false];
$app = Laravel::boot(['main' => ['options' => $options + ['lease' => 9]] + $stock]);
$open = function (array $config) use ($app, $stock) {
    $app['config']['cache.stores.trial'] = $config + $stock;
    return Cache::forgetDriver('trial')->store('trial');
};

$values = array_fill_keys(range(1, 200), 'v');
show('stock servers', Cache::putMany($values, 60), Cache::many(array_keys($values)) === $values);
show('in use', count(array_filter(McProxy\Cache::stats()['servers'], fn ($server) => $server['bytes_sent'] > 500)));
show('weights', StockSettings::servers([['host' => 'a', 'weight' => 100], ['host' => 'b', 'port' => '7', 'weight' => 300]]));
show('timeouts', StockSettings::options($options), StockSettings::options([Options::OPT_RECV_TIMEOUT => 20]));

$prefixed = $open(['options' => [Options::OPT_PREFIX_KEY => 'eu:']]);
show('OPT_PREFIX_KEY', $prefixed->get('1'), $prefixed->put('1', 'eu', 60), Cache::get('1'), $prefixed->getPrefix());

$guarded = Laravel::stockStore(Memcached::withSasl('ann', 'secret'))['servers'];
$store = $open(['servers' => $guarded, 'sasl' => ['ann', 'secret']]);
show('sasl', $store->remember('k', 60, fn () => 'v'), $store->get('k'), $store->lock('k')->get());

$clone = clone Cache::store();
Cache::lock('job')->get();
Cache::setPrefix('other');
show('setPrefix', Cache::getPrefix(), Cache::get('1'), Cache::forget('1'), Cache::lock('job')->get(), $clone->get('1'));
Cache::setPrefix('shop');
show('and back', Cache::get('1'), Cache::lock('job')->get());

$mistakes = [
    ['stael' => 5],
    ['server' => 'cache1'],
    ['staleIfError' => true],
    ['timeout' => 1],
    ['options' => ['timout' => 1]],
    ['options' => [123456 => 1]],
    ['options' => [Options::OPT_NUMBER_OF_REPLICAS => 1]],
    ['options' => [Options::OPT_POLL_TIMEOUT => 'long']],
    ['servers' => []],
    ['servers' => [['host' => '127.0.0.1', 'port' => 'eleven']]],
    ['sasl' => 'ann:secret'],
    ['locks' => 'own'],
    ['locks' => 'old'],
    ['lock_store' => 'trial'],
];
foreach ($mistakes as $config) {
    try {
        $open($config);
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
show('of another package', $open(['tenant_aware' => true])->get('1'), Laravel::$log);
?>
--EXPECTF--
stock servers: true true
in use: 3
weights: "a:11211,b:7:3"
timeouts: {"timeout":"3000ms"} []
OPT_PREFIX_KEY: null true "v" "shop"
sasl: "v" "v" true
setPrefix: "other" null false true "v"
and back: "v" false
The mcproxy store has no setting "stael". Did you mean "stale"?
The mcproxy store has no setting "server". Did you mean "servers"?
The mcproxy store has no setting "staleIfError". Did you mean "stale_if_error"?
The mcproxy store has no setting "timeout". Did you mean to put it in "options"?
%stimout%s
The mcproxy store's "options" has the key 123456, which is no option of Memcached
The mcproxy store does not support Memcached::OPT_NUMBER_OF_REPLICAS
The mcproxy store's Memcached::OPT_POLL_TIMEOUT must be a number
The mcproxy store's "servers" must be a string, %s
The mcproxy store's "servers" must be a string, %s
The mcproxy store's "sasl" must be [user name, password]
The mcproxy store's "locks" must be "old", "both" or "new"
The mcproxy store's "locks" needs a "lock_store". Without one, remove "locks".
The mcproxy store's "lock_store" must be the name of another store that has locks
of another package: "v" ["notice: The mcproxy store has no setting \"tenant_aware\", and ignores it"]
