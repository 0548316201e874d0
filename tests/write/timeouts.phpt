--TEST--
Timeouts are taken as the userland class takes them, and the server keeps the item for twice that
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();

foreach ([60, '60', 60.9, '1e2', true, 1295999, 0, null, false, '', 'abc', 0.5, 1296000, 2000000000, 1e30] as $timeout) {
    $before = time();
    MC::set('k', 'v', false, $timeout);
    ['_dc_life_end' => $end, '_dc_cache_time' => $life] = unserialize($real->client()->get('k')->bytes);
    $ttl = (int) explode(' ', $server->requests()[0])[3];
    show(var_export($timeout, true), $life, $ttl - $life, $end - $life >= $before && $end - $life <= time());
}

MC::set('k', 'v');
show('default', unserialize($real->client()->get('k')->bytes)['_dc_cache_time']);

foreach ([['text', -1], [5, '-60'], [5, PHP_INT_MIN]] as [$value, $timeout]) {
    MC::set('k', $value);
    show('negative', MC::set('k', $value, false, $timeout), $real->client()->get('k'), MC::increment('k'));
}

try {
    MC::set('k', 'v', false, new DateInterval('PT1M'));
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECTF--
60: 120 0 true
'60': 120 0 true
60.9: 120 0 true
'1e2': 200 0 true
true: 2 0 true
1295999: 2591998 0 true
0: 2591998 0 true
NULL: 2591998 0 true
false: 2591998 0 true
'': 2591998 0 true
'abc': 2591998 0 true
0.5: 2591998 0 true
1296000: 2591998 0 true
2000000000: 2591998 0 true
1.0E+30: 2591998 0 true
default: 7200
negative: true null false
negative: true null false
negative: true null false
MC::set(): Argument #4 ($timeout) must be of type int, %s given
