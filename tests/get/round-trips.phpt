--TEST--
What each call sends, all on one connection
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();

$calls = [
    'miss' => fn () => MC::get('page'),
    'set' => fn () => MC::set('page', ['rows']),
    'hit' => fn () => MC::get('page'),
    'hit by an object' => fn () => (new Memcache_Proxy())->get('page'),
    'claim' => fn () => $real->client()->plant('page', 'old', age: 90) ?? MC::get('page'),
    'stale hit' => fn () => MC::get('page'),
    'delete' => fn () => MC::delete('page'),
    'set of a count' => fn () => MC::set('n', 1),
    'increment' => fn () => MC::increment('n'),
];
foreach ($calls as $name => $call) {
    show($name, $call(), preg_replace(['/^(\S+ \S+).*/s', '/^gets/'], ['$1', 'get'], $server->requests()));
}
show('connections', $server->connections());
?>
--EXPECTF--
miss: false ["get page"]
set: true ["set page"]
hit: ["rows"] ["get page"]
hit by an object: ["rows"] ["get page"]
claim: false [%s,"cas page"]
stale hit: "old" ["get page"]
delete: true ["delete page","delete page_increment"]
set of a count: true ["set n_increment","set n","get n_increment"]
increment: 2 ["get n","incr n_increment","cas n"]
connections: 1
