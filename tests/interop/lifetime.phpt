--TEST--
No item outlasts its envelope, so an old node never stores an ended value again
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\{now, show};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$client = $server->client();
$outlasts = function (string $key) use ($client): bool {
    $now = time();
    $item = $client->inspect($key);
    return $now + $item->ttl > unserialize($item->bytes)['_dc_life_end'] + 1;
};

$client->plant('claimed', 'old', age: 90);
MC::get('claimed');
$client->plant('built', 'old', age: 90);
show('a claim of get', $outlasts('claimed'));
show('a claim of remember', MC::remember('built', 60, fn () => $outlasts('built')));

$old = new Worker(Php::oldNode());
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);
ini_set('mcproxy.lease', '0.2');
MC::set('flag', 'on', false, 1);
MC::expire('flag');
for ($end = now() + 6; $client->get('flag') && now() < $end; usleep(50000)) {
    MC::get('flag');
    $old->run('$node->get("flag");');
}
show('a flag that is only read', $client->get('flag'));
?>
--EXPECT--
a claim of get: false
a claim of remember: false
a flag that is only read: null
