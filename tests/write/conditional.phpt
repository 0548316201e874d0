--TEST--
add, replace and cas go by the envelope
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$proxy = new Memcache_Proxy();

$states = [
    'missing' => fn () => $client->delete('k'),
    'fresh' => fn () => $client->plant('k', 'old'),
    'stale' => fn () => $client->plant('k', 'old', age: 90),
    'placeholder' => fn () => $client->set('k', serialize(['_dc_lease' => 7, '_dc_lease_end' => time() + 60]), 1),
    'foreign' => fn () => $client->set('k', 'a lock'),
];
foreach ($states as $name => $prepare) {
    foreach (['add', 'replace'] as $method) {
        $prepare();
        $before = $client->get('k');
        $done = $proxy->$method('k', 'new');
        show("$method, $name", $done, $proxy->lastError(), $done ? $proxy->get('k') : $client->get('k') == $before);
    }
}

$proxy->set('k', 'first');
$proxy->get('k', $flags, $token);
show('cas without a token', $proxy->cas('k', 'wrong'), $proxy->get('k'));
show('cas', $proxy->cas('k', 'second', false, 60, $token), $proxy->get('k'));
show('cas with a used token', $proxy->cas('k', 'third', false, 60, $token), $proxy->get('k'));
show('append and prepend', $proxy->append('k', 'x'), $proxy->prepend('k', 'x'), $proxy->get('k'));
?>
--EXPECTF--
add, missing: true null "new"
replace, missing: false null true
add, fresh: false null true
replace, fresh: true null "new"
add, stale: true null "new"
replace, stale: true null "new"
add, placeholder: true null "new"
replace, placeholder: false null true
add, foreign: false null true
replace, foreign: false null true
cas without a token: false "first"
cas: true "second"
cas with a used token: false "second"

Warning: Memcache_Proxy::append(): Bytes cannot be joined to an envelope without breaking it; use get() and set() in %s on line %d

Warning: Memcache_Proxy::prepend(): Bytes cannot be joined to an envelope without breaking it; use get() and set() in %s on line %d
append and prepend: false false "second"
