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
showCall('a step past 32 bits', $raw->increment('n', 1 << 40), $raw);
showCall('down to a padded count', [$raw->decrement('n', 1 << 40), $raw->get('n')], $raw);
showCall('below zero', $raw->decrement('n', 5), $raw);
$raw->set('n', PHP_INT_MAX);
showCall('past PHP_INT_MAX', $raw->increment('n'), $raw);
showCall('taken back', $raw->get('n'), $raw);
foreach (['text', -5] as $value) {
    $raw->set('n', $value);
    showCall("incr of $value", $raw->increment('n'), $raw);
    showCall('next', $raw->get('n'), $raw);
}

$raw->set('empty', '');
showCall('empty', [$raw->get('empty'), $raw->get(['empty'])], $raw);

showCall('an expiry past 32 bits', [$raw->set('far', 'x', 0, (1 << 32) + 1), $server->client()->inspect('far')->ttl > 1000], $raw);
showCall('the longest timeout', [MC::set('long', 'x', false, PHP_INT_MAX), $server->client()->inspect('long')->ttl > 2591000]);
?>
--EXPECT--
a step past 32 bits: 1099511627777
down to a padded count: [1,1]
below zero: 0
past PHP_INT_MAX: false - The count of "n" would pass PHP_INT_MAX
taken back: 9223372036854775807
incr of text: false - cannot increment or decrement non-numeric value
next: "text"
incr of -5: false - cannot increment or decrement non-numeric value
next: -5
empty: ["",{"empty":""}]
an expiry past 32 bits: [true,true]
the longest timeout: [true,true]
