--TEST--
The list of nodes is renewed by scripts of one call each, and after the clock has been set back
--FILE--
<?php

use McProxy\Tests\{Endpoint, Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\{patience, shimmed, show, waitFor};

require __DIR__ . '/services.inc';

[$old, $new] = [Memcached::start(), Memcached::start()];
$old->client()->plant('where', 'old', 86400);
$new->client()->plant('where', 'new', 86400);
$endpoint = Endpoint::naming($old)->delay(0.05)->use();
$host = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host'), 'mcproxy.discovery_interval' => 0.05]);

show('first script', $host->run('echo MC::get("where");'));
$endpoint->announce($new);
usleep(200000);
show('a later script', $host->run('echo MC::get("where");'));

$workers = array_map(shimmed(__DIR__ . '/clock_shim.c'), [$host, $host]);
foreach ($workers as $worker) {
    show('a worker', $worker->run('return MC::get("where");'));
    $worker->run('putenv("SHIM_SECONDS=-3600");');
}
$endpoint->announce($old);
foreach ($workers as $worker) {
    show('an hour earlier', waitFor('the list', fn () => $worker->run('return MC::get("where") === "old";')));
}

$endpoint->answer('');
usleep(200000);
ini_set('mcproxy.timeout', (string) (patience() / 15));
show('hung', array_unique((new Workers(8, $host))->run('return MC::get("where");')));
?>
--EXPECT--
first script: "old"
a later script: "new"
a worker: "new"
a worker: "new"
an hour earlier: true
an hour earlier: true
hung: ["old"]
