--TEST--
Steps, counts, expiries and lengths at the edges of what the library and the server take
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$server = Memcached::start()->use();
$raw = connectMemcache($server->host, $server->port);

$raw->set('n', 1);
// These are past 32 bits, where PHP's integers allow it.
[$step, $expiry] = PHP_INT_SIZE === 8 ? [1 << 40, (1 << 32) + 1] : [1 << 30, PHP_INT_MAX];
showCall('a large step', $raw->increment('n', $step) - $step, $raw);
showCall('down to a padded count', [$raw->decrement('n', $step), $raw->get('n')], $raw);
showCall('below zero', $raw->decrement('n', 5), $raw);
$raw->set('n', PHP_INT_MAX);
showCall('past PHP_INT_MAX', $raw->increment('n'), $raw);
showCall('taken back', $raw->get('n') === PHP_INT_MAX, $raw);
foreach (['text', -5] as $value) {
    $raw->set('n', $value);
    showCall("incr of $value", $raw->increment('n'), $raw);
    showCall('next', $raw->get('n'), $raw);
}

$raw->set('empty', '');
showCall('empty', [$raw->get('empty'), $raw->get(['empty'])], $raw);

showCall('a far expiry', [$raw->set('far', 'x', 0, $expiry), $server->client()->inspect('far')->ttl > 1000], $raw);
showCall('the longest timeout', [MC::set('long', 'x', false, PHP_INT_MAX), $server->client()->inspect('long')->ttl > 2591000]);
?>
--EXPECT--
a large step: 1
down to a padded count: [1,1]
below zero: 0
past PHP_INT_MAX: false - The count of "n" would pass PHP_INT_MAX
taken back: true
incr of text: false - cannot increment or decrement non-numeric value
next: "text"
incr of -5: false - cannot increment or decrement non-numeric value
next: -5
empty: ["",{"empty":""}]
a far expiry: [true,true]
the longest timeout: [true,true]
