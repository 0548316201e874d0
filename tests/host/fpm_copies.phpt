--TEST--
16 PHP-FPM workers share one copy of a hot key, and one set of counts
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, Php};

use function McProxy\Tests\{crowd, gate, show, tally, waitFor};

require __DIR__ . '/host.inc';

$server = Memcached::start()->use();
$server->client()->plant('hot', 'old', 3600);
$fpm = Fpm::start(16, new Php(ini: ['mcproxy.local_ttl' => 600]))
    ->page('one.php', 'echo MC::get("hot");')
    ->page('all.php', gate() . 'echo MC::get("hot");')
    ->page('write.php', 'MC::set("hot", "new");')
    ->page('stats.php', 'echo MC::stats()["host"]["hits"];');

$fpm->get('/one.php');
show('Answers, and reads at the server', tally(crowd($fpm, '/all.php')), $server->client()->stats()['cmd_get']);
$fpm->get('/write.php');
show('After a write', tally(crowd($fpm, '/all.php')));
waitFor('all 33 hits to be counted', fn () => $fpm->get('/stats.php')->body === '33');
?>
--EXPECT--
Answers, and reads at the server: {"old":16} 1
After a write: {"new":16}
