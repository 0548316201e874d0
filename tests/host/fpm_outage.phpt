--TEST--
16 PHP-FPM workers build a key once while its server is dead or hung, and log that once
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, Sandbox};

use function McProxy\Tests\{crowd, gate, show, tally};

require __DIR__ . '/host.inc';

$builds = Sandbox::file('builds');
$gate = gate();
$start = <<<PHP
    ini_set('mcproxy.servers', \$_GET['server']);
    ini_set('mcproxy.timeout', \$_GET['timeout']);
    ini_set('mcproxy.outage_gets', \$_GET['gets'] ?? '0');
    function build() {
        file_put_contents('$builds', '.', FILE_APPEND);
        usleep(50000);
        return 'built';
    }
    $gate
    PHP;
$end = 'echo $value, MC::lastError() === null ? "" : ", error";';
$fpm = Fpm::start(16)
    ->page('remember.php', "$start \$value = MC::remember('remembered', 600, 'build'); $end")
    ->page('get.php', "$start if ((\$value = MC::get('got')) === false) MC::set('got', \$value = build()); $end");

foreach (['stop' => 'restart', 'pause' => 'resume'] as $fail => $recover) {
    $server = Memcached::start();
    $query = "server={$server->address()}&timeout=";
    $visit = function (string $label, string $target) use ($fpm, $builds) {
        file_put_contents($builds, '');
        show($label, tally(crowd($fpm, $target)), strlen(file_get_contents($builds)));
    };
    $server->client()->plant('remembered', 'old', 600);
    $visit('Healthy', "/remember.php?{$query}30");

    $server->$fail();
    $visit("After $fail, remember", "/remember.php?{$query}0.2");
    $visit('  again', "/remember.php?{$query}0.2");
    $visit('  get and set', "/get.php?{$query}0.2");
    $visit('  with outage_gets', "/get.php?{$query}0.2&gets=1");
    $visit('  again', "/get.php?{$query}0.2&gets=1");

    $server->$recover();
    $server->client()->plant('remembered', 'from the server', 600);
    $visit("After $recover", "/remember.php?{$query}30");
    show('Log', array_map(fn (string $line) => str_contains($line, "{$server->address()} is unavailable"), $log->lines()));
}
?>
--EXPECT--
Healthy: {"old":16} 0
After stop, remember: {"built, error":16} 1
  again: {"built, error":16} 0
  get and set: {"built, error":16} 16
  with outage_gets: {"built, error":16} 1
  again: {"built, error":16} 0
After restart: {"from the server":16} 0
Log: [true,false]
Healthy: {"old":16} 0
After pause, remember: {"built, error":16} 1
  again: {"built, error":16} 0
  get and set: {"built, error":16} 16
  with outage_gets: {"built, error":16} 1
  again: {"built, error":16} 0
After resume: {"from the server":16} 0
Log: [true,false]
