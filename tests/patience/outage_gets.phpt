--TEST--
With outage_gets, a set in a cut ends the old value, and an add that is a lock leaves nothing to wait for
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$relay = Relay::before(Memcached::start())->use();
[$workers, $others] = [callers($hosts = hosts(['mcproxy.outage_gets' => '1'])), callers($hosts)];

runAll($workers, '$cache->set("{$k}a", "old");');
showAll('set', inCut($relay, $workers, 'return [$cache->set("{$k}a", "new"), $cache->get("{$k}a")];'));
showAll('the old value returns', runAll($others, 'return $cache->get("{$k}a") === "old";'));

$relay->stop();
showAll('add of a lock', runAll($workers, 'return $cache->add("{$k}lock", "held");'));
showAll('its holder', runAll($others, 'return $cache->get("{$k}lock");'));
showAll('add after a miss', runAll($workers, 'return [$cache->get("{$k}page"), $cache->add("{$k}page", "built")];'));
showAll('its value', runAll($others, 'return $cache->get("{$k}page");'));
?>
--EXPECT--
set: [true,"new"]
the old value returns: false
add of a lock: false
its holder: false
add after a miss: [false,false]
its value: "built"
