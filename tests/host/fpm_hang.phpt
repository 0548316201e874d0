--TEST--
One PHP-FPM worker's timeout spares the remember calls of the other 15, and what they write meanwhile does not come back old
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Fpm, Memcached};

use function McProxy\Tests\{crowd, gate, show, tally};

require __DIR__ . '/host.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
array_map(fn (string $key) => $real->client()->plant($key, 'old', 600), ['set', 'deleted', 'expired', 'untouched']);

$short = 'ini_set("mcproxy.timeout", "0.1");';
$fpm = Fpm::start(16)
    ->page('one.php', "$short MC::remember('first', 60, fn () => 1);")
    ->page('write.php', "$short echo json_encode([MC::set('set', 'new'), MC::delete('deleted'), MC::expire('expired')]);")
    ->page('read.php', gate() . "echo json_encode(MC::getMulti(['set', 'deleted', 'expired', 'untouched']));")
    ->page('busy.php', gate() . $short . <<<'PHP'
        for ($end = hrtime(true) + 1.2e9; hrtime(true) < $end; usleep(5000)) {
            MC::remember('busy', 60, fn () => 1);
        }
        PHP);

$server->always(Fault::hang());
$fpm->get('/one.php');
crowd($fpm, '/busy.php');

show('Calls that were sent', count(preg_grep('/busy/', $server->requests())));
echo $fpm->get('/write.php')->body, "\n";

$server->heal();
show('Afterwards', tally(crowd($fpm, '/read.php')));
show('Log lines', count($log->lines()));
?>
--EXPECT--
Calls that were sent: 0
[false,false,false]
Afterwards: {"{\"untouched\":\"old\"}":16}
Log lines: 2
