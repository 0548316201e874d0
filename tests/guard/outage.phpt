--TEST--
With outage_gets, every class keeps its values on the host, and guards its misses there
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Plain, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
$server = Memcached::start()->use();
$workers = Plain::host(6, ['mcproxy.outage_gets' => 1, 'mcproxy.outage_ttl' => 60]);
[$one, $other] = $workers->all;
$open = '$cache = new McProxy\Tests\Plain($class); McProxy\Cache::endRequest();';

foreach (Plain::CLASSES as $class) {
    $in = static fn (Worker $worker, string $code) => $worker->run("$open $code", ['class' => $class]);
    $in($one, '$cache->builds("$class:page:1", 0.3);');
    $server->stop();
    show(
        $class,
        $in($one, 'return [$cache->set("a", "set"), $cache->get("b") ?: $cache->add("b", "added"), $cache->add("a", "again")];'),
        $in($other, 'return [$cache->get("a"), $cache->getMulti(["a", "b"])];'),
        $in($one, '$cache->delete("a"); $cache->increment("b"); return [$cache->get("a"), $cache->get("b")];'),
        array_sum($workers->run($open . 'return $cache->builds("$class:page:2", 0.2);', compact('class'))),
    );
    $server->restart();
    show('back', $in($other, 'return $cache->get("$class:page:2");'));
}
$server->stop();
ini_set('mcproxy.outage_gets', '0');
$cache = new Plain('Memcached');
show('off', $cache->set('a', 1), $cache->get('a'));
?>
--EXPECT--
Memcache: [true,false,false] ["set",{"a":"set","b":"added"}] [false,false] 1
back: false
Memcached: [true,false,false] ["set",{"a":"set","b":"added"}] [false,false] 1
back: false
MC: [true,false,false] ["set",{"a":"set","b":"added"}] [false,"added"] 1
back: false
Cache: [true,false,false] ["set",{"a":"set","b":"added"}] [false,false] 1
back: false
off: false false
