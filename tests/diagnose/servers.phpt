--TEST--
diagnose() names a dead server, CAS that is off, a skewed clock and evictions, and finds no fault with a proxy
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$sound = Memcached::start()->use();
\MC::set('key', 'value');
$sets = $sound->client()->stats()['cmd_set'];
$checks = \McProxy\Cache::diagnose();
show('checks', str_replace($sound->address(), 'sound', array_column($checks, 'check')));
showProblems('sound', $checks);
show('items written by it', $sound->client()->stats()['cmd_set'] - $sets, \MC::get('key'));

Twemproxy::before($sound)->use();
showProblems('a proxy');

$servers = [
    'dead' => Memcached::start(),
    'casless' => Memcached::start('-C'),
    'skewed' => FaultyServer::before($sound),
    'small' => Memcached::start('-m', '2', '-I', '512k'),
];
$servers['dead']->stop();
$servers['skewed']->always(Fault::reply('STAT time ' . (time() + 1000) . "\r\nEND\r\n"), '/^stats\s*$/');
$client = $servers['small']->client();
for ($i = 0; !$client->stats()['evictions']; $i++) {
    $client->set("filler$i", str_repeat('x', 100000));
}
ini_set('mcproxy.servers', implode(',', array_map(static fn (Server $server) => $server->address(), $servers)));
showProblems('faulty', servers: $servers);
show('servers in the statistics', count(\McProxy\Cache::stats()['servers']));
?>
--EXPECTF--
checks: ["Memcached","Memcache","MC","sessions","settings","host store","guard","sound reach","sound login","sound cas","sound clock","sound evictions"]
sound: nothing is wrong
items written by it: 0 "value"
a proxy: nothing is wrong
faulty:
  dead reach - It is unavailable: connection refused. See that memcached is running there %s
  casless cas - CAS is off, %s Start memcached without -C.
  skewed clock - Its clock is %d s ahead of this host's, %s Run NTP on both hosts, %s
  small evictions - It has evicted %d items %s (memcached -m). %s
servers in the statistics: 1
