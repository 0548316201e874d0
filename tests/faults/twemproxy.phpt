--TEST--
Through twemproxy a negative expiry removes the key, and what it does not pass fails cleanly
--FILE--
<?php
use McProxy\Tests\{Memcached, Twemproxy};

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$proxy = Twemproxy::before($real)->use();
$raw = connectMemcache($proxy->host, $proxy->port);

MC::set('a', 'x');
showCall('negative timeout', [MC::set('a', 'y', false, -1), MC::get('a')]);
showCall('negative expiry', [$raw->set('b', 'y', 0, -1), $raw->get('b')], $raw);

MC::set('a', 'value of a');
showCall('flush', $raw->flush(), $raw);
showCall('logged', $log->lines());
showCall('next', MC::get('a'));

$real->stop();
var_dump(MC::get('a'), MC::lastError() !== null);

$proxy->stop();
showCall('flush with no proxy', $raw->flush(), $raw);
?>
--EXPECT--
negative timeout: [true,false]
negative expiry: [true,false]
flush: false - the server refuses flush_all by hanging up, as twemproxy does
logged: []
next: "value of a"
bool(false)
bool(true)
flush with no proxy: false - connection refused
