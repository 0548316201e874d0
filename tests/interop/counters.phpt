--TEST--
Old nodes see the count that 32 processes reached, and share its sequence
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
ini_set('mcproxy.timeout', '30');
[$new, $old] = [new Workers(32), new Workers(2, Php::oldNode())];
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);
$hundred = fn (string $increment) => "return array_map(fn () => $increment('n'), range(1, 100));";

foreach ([3600, 0] as $timeout) {
    MC::set('n', 0, false, $timeout);
    $new->run($hundred('MC::increment'));
    show("timeout $timeout", ...$old->run('return $node->get("n");'));
}

MC::set('n', 0);
$old->begin($hundred('$node->increment'));
$counts = array_merge(...$new->run($hundred('MC::increment')), ...$old->results());
sort($counts);
show('side by side', $counts === range(1, 3400), MC::increment('n'), MC::get('n'));

MC::set('n', '10');
show('a shadow that ends in a space', $old->all[0]->run('return $node->increment("n");'), MC::increment('n'));
?>
--EXPECT--
timeout 3600: 3200 3200
timeout 0: 3200 3200
side by side: true 3401 3401
a shadow that ends in a space: 11 12
