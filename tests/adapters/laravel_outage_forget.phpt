--TEST--
In an outage, a Laravel store with no "stale" serves nothing that another host has forgotten
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use Illuminate\Support\Facades\Cache;
use McProxy\Tests\{ErrorLog, Laravel, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

$server = Memcached::start()->use();
ErrorLog::capture();
$store = ['driver' => 'mcproxy', 'options' => ['outage_ttl' => 300]];
Laravel::boot($stores = ['strict' => $store, 'lenient' => $store + ['prefix' => 'pages', 'stale' => 60]]);
$otherHost = Laravel::node($stores);
$server->stop();

foreach (array_keys($stores) as $name) {
    $ask = fn (string $truth) => Cache::store($name)->remember('permission', 600, fn () => $truth);
    $before = $ask('granted');
    $otherHost->run('$app["cache"]->store($name)->forget("permission");', compact('name'));
    show($name, $before, $ask('revoked'));
}
?>
--EXPECT--
strict: "granted" "revoked"
lenient: "granted" "granted"
