--TEST--
Local cache: the worker's own writes show at once, whichever class makes them
--INI--
mcproxy.local_ttl=600
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/local.inc';

$server = Memcached::start()->use();
$proxy = new Memcache_Proxy();
$raw = new Memcache();
$raw->addServer('localhost', $server->port);

$writes = [
    'set' => fn () => MC::set('k', 2),
    'replace' => fn () => $proxy->replace('k', 2),
    'increment' => fn () => MC::increment('k'),
    'delete' => fn () => MC::delete('k'),
    'expire' => fn () => MC::expire('k'),
    'flush' => fn () => $proxy->flush(),
    'a refused set' => fn () => MC::set('k', random_bytes(1 << 21)),
    'Memcache::delete, by another address' => fn () => $raw->delete('k'),
    'Memcache::flush' => fn () => $raw->flush(),
];
foreach ($writes as $name => $write) {
    MC::set('k', 1);
    MC::get('k');
    $before = trips(fn () => MC::get('k'));
    $write();
    echo "$name: $before, then ", json_encode(MC::get('k')), "\n";
}

class Meddler
{
    public function __wakeup()
    {
        MC::set('later', 'new');
    }
}
MC::set('sooner', new Meddler());
MC::set('later', 'old');
MC::getMulti(['sooner', 'later']);
echo 'a write in the middle of a read: ', MC::get('later'), "\n";
?>
--EXPECT--
set: 1 in 0, then 2
replace: 1 in 0, then 2
increment: 1 in 0, then 2
delete: 1 in 0, then false
expire: 1 in 0, then false
flush: 1 in 0, then false
a refused set: 1 in 0, then false
Memcache::delete, by another address: 1 in 0, then false
Memcache::flush: 1 in 0, then false
a write in the middle of a read: new
