--TEST--
A key whose write was missed is deleted before the host reads it again, unless it is memcachedb's
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\{host, show};

require __DIR__ . '/host.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
[$writer, $reader] = [new Worker($host = host()), new Worker($host)];
$miss = function (Worker $worker, string $code) use ($server) {
    $server->refuse();
    $worker->run($code);
    $server->heal();
};

$writes = [
    'set' => 'MC::set("a", "new"); MC::set("b", "new");',
    'set of a count' => 'MC::set("a", 7); MC::set("b", 7);',
    'delete' => 'MC::delete("a"); MC::delete("b");',
    'expire' => 'MC::expire("a"); MC::expire("b");',
    'batch set' => '(new Memcache_Proxy())->set(["a" => "new", "b" => 7]);',
    'batch delete' => '(new Memcache_Proxy())->delete(["a", "b"]);',
    'set with outage_gets' => 'ini_set("mcproxy.outage_gets", "1"); MC::set("a", "new"); MC::set("b", 7);',
];
$reads = [
    'return [MC::get("a"), MC::get("b"), MC::get("c")] === [false, false, 1];',
    'return MC::getMulti(["a", "b", "c"]) === ["c" => 1];',
    'return [MC::remember("a", 60, fn () => "built"), MC::add("b", 2)] === ["built", true];',
    'return MC::increment("b") !== 2;',
];
foreach ($writes as $name => $write) {
    show($name, ...array_map(function (string $read) use ($writer, $reader, $miss, $write) {
        $writer->run('MC::set("a", 1); MC::set("b", 1); MC::set("c", 1);');
        $miss($writer, $write);
        return $reader->run($read);
    }, $reads));
}

$miss($writer, 'MC::delete("a");');
$writer->run('MC::set("a", "later");');
show('A later write stays', $reader->run('return [MC::get("a"), MC::get("a")];'));

echo "-- Memcache and memcachedb\n";
$writer->run('$plain = new Memcache(); $db = new memcachedb(); $plain->addServer($ip, $port); $db->addServer($ip, $port);
    $plain->set("plain", "only copy"); $db->set("db", "only copy");', ['ip' => $server->host, 'port' => $server->port]);
$miss($writer, '@$plain->set("plain", "new"); @$plain->delete("plain"); @$db->set("db", "new"); @$db->delete("db");');
$server->requests();
show('Kept', $writer->run('MC::get("c"); return [$plain->get("plain"), $db->get("db")];'));
show('Deletes', preg_grep('/^(delete|cas) db/', $server->requests()));

$miss($writer, 'MC::delete("plain");');
$writer->run('$plain->set("plain", "set since");');
$writer->run('MC::get("plain");');
show('A listed key that Memcache has set since', $writer->run('return $plain->get("plain");'));

echo "-- More than the list holds\n";
$small = new Worker(host(['mcproxy.local_size' => '32K']));
$log->lines();
$small->run('for ($i = 0; $i < 50; $i++) MC::set("key$i", "old");');
$miss($small, 'for ($i = 0; $i < 50; $i++) MC::set("key$i", "new");');
echo implode("\n", preg_grep('/missed/', $log->lines())), "\n";
$small->run('MC::get("c"); MC::get("c");');
show('The listed are deleted for other hosts too', 50 - count(preg_grep('/^key\d+$/', $real->client()->keys())));
?>
--EXPECTF--
set: true true true true
set of a count: true true true true
delete: true true true true
expire: true true true true
batch set: true true true true
batch delete: true true true true
set with outage_gets: true true true true
A later write stays: ["later","later"]
-- Memcache and memcachedb
Kept: [false,"only copy"]
Deletes: []
A listed key that Memcache has set since: "set since"
-- More than the list holds
mcproxy: The list of writes that 127.0.0.1:%d has missed is full. %s, or raise mcproxy.local_size
The listed are deleted for other hosts too: 8
