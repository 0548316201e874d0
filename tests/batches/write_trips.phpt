--TEST--
A batch set() or delete() takes at most three round trips
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

batchWritesTogether();
$server = Memcached::start();
foreach (['direct' => $server, 'twemproxy' => Twemproxy::before($server)] as $way => $front) {
    echo "$way\n";
    $relay = Relay::before($front)->use();
    $caches = [
        'MC' => new MC(),
        'Memcache_Proxy' => new \Memcache_Proxy(),
        'Memcache' => connectMemcache($relay->host, $relay->port),
    ];
    foreach ($caches as $class => $cache) {
        foreach ([40, 100] as $size) {
            $keys = keys("$way:$class:$size", $size);
            // Each write meets what the one before it left.
            $writes = [values($keys), array_flip($keys), array_flip($keys), values($keys), array_flip($keys)];
            $trips = $right = [];
            foreach ($writes as $values) {
                $relay->trips();
                $stored = $cache->set($values);
                $trips[] = $relay->trips();
                $right[] = $stored && $cache->get($keys) === $values;
            }
            show("$class sets $size", atMost(3, max($trips)), !in_array(false, $right));

            $relay->trips();
            $deleted = $cache->delete($keys);
            show("$class deletes $size", atMost(3, $relay->trips()), $deleted, $server->client()->keys());
        }
        $cache->set(values(array_slice($keys, 1)));
        $relay->trips();
        $deleted = $cache->delete($keys);
        show('one was missing', atMost(3, $relay->trips()), $deleted, $server->client()->keys());
    }
}
?>
--EXPECT--
direct
MC sets 40: "at most 3" true
MC deletes 40: "at most 3" true []
MC sets 100: "at most 3" true
MC deletes 100: "at most 3" true []
one was missing: "at most 3" false []
Memcache_Proxy sets 40: "at most 3" true
Memcache_Proxy deletes 40: "at most 3" true []
Memcache_Proxy sets 100: "at most 3" true
Memcache_Proxy deletes 100: "at most 3" true []
one was missing: "at most 3" false []
Memcache sets 40: "at most 3" true
Memcache deletes 40: "at most 3" true []
Memcache sets 100: "at most 3" true
Memcache deletes 100: "at most 3" true []
one was missing: "at most 3" false []
twemproxy
MC sets 40: "at most 3" true
MC deletes 40: "at most 3" true []
MC sets 100: "at most 3" true
MC deletes 100: "at most 3" true []
one was missing: "at most 3" false []
Memcache_Proxy sets 40: "at most 3" true
Memcache_Proxy deletes 40: "at most 3" true []
Memcache_Proxy sets 100: "at most 3" true
Memcache_Proxy deletes 100: "at most 3" true []
one was missing: "at most 3" false []
Memcache sets 40: "at most 3" true
Memcache deletes 40: "at most 3" true []
Memcache sets 100: "at most 3" true
Memcache deletes 100: "at most 3" true []
one was missing: "at most 3" false []
