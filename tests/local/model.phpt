--TEST--
Local cache: under seeded random calls and constant eviction, a lone worker always reads its last write
--INI--
mcproxy.local_ttl=600
mcproxy.local_size=6K
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/local.inc';

$proxies = [];
foreach (range(0, 2) as $unused) {
    Memcached::start()->use();
    $proxies[] = new Memcache_Proxy();
}

mt_srand(6);
$model = [];
$wrong = 0;
for ($step = 0; $step < 4000; $step++) {
    [$pool, $key, $dice] = [mt_rand(0, 2), 'k' . mt_rand(1, 6), mt_rand(1, 20)];
    if ($dice === 1) {
        $proxies[$pool]->delete($key);
        unset($model[$pool][$key]);
    } elseif ($dice <= 3) {
        $proxies[$pool]->set($key, $model[$pool][$key] = str_pad("$step", mt_rand(5, 900), '.'));
    } else {
        $wrong += $proxies[$pool]->get($key) !== ($model[$pool][$key] ?? false);
    }
}

['hits' => $hits, 'local_hits' => $local] = MC::stats()['request'];
var_dump($wrong, $local > 500, $hits - $local > 500);
?>
--EXPECT--
int(0)
bool(true)
bool(true)
