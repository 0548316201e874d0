--TEST--
Every way to write a count starts its sequence again, and a write that is refused does not
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$proxy = new Memcache_Proxy();

$writes = [
    'set 10' => fn () => MC::set('n', 10),
    'set "10"' => fn () => MC::set('n', '10'),
    'set 10.0' => fn () => MC::set('n', 10.0),
    'set null' => fn () => MC::set('n', null),
    'replace' => fn () => $proxy->replace('n', 10),
    'cas' => fn () => $proxy->get('n', $flags, $token) && $proxy->cas('n', 10, false, 60, $token),
    'add after an eviction' => fn () => $client->delete('n') && MC::add('n', 10),
    'add over a stale count' => fn () => MC::expire('n') && MC::add('n', 10),
    'remember' => fn () => MC::expire('n') && MC::remember('n', 60, fn () => 10),
    'refused add' => fn () => MC::add('n', 10),
    'refused cas' => fn () => $proxy->cas('n', 10, false, 60, 1),
];
foreach ($writes as $name => $write) {
    MC::set('n', 100);
    MC::increment('n');
    show($name, $write(), MC::get('n'), MC::increment('n'));
}
?>
--EXPECT--
set 10: true 10 11
set "10": true "10" 11
set 10.0: true 10.0 11
set null: true null 1
replace: true 10 11
cas: true 10 11
add after an eviction: true 10 11
add over a stale count: true 10 11
remember: true 10 11
refused add: false 101 102
refused cas: false 101 102
