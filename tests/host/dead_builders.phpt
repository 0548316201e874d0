--TEST--
A killed builder is taken over at once, and one that may be alive is waited for
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker, Workers};

use function McProxy\Tests\{host, shimmed, show, tally};

require __DIR__ . '/host.inc';

$server = Memcached::start()->use();
$host = host();
$build = 'return MC::remember($key, 600, fn () => McProxy\Tests\checkpoint("building"), wait: 600);';

$killBuilders = function (string $key, int $count) use ($host, $build) {
    $workers = (new Workers(4, $host))->begin($build, ['key' => $key]);
    for ($killed = 0; $killed < $count; $killed++) {
        $workers->first()->kill();
    }
    return $workers;
};
$finish = function (Workers $workers) {
    $builder = $workers->first();
    $builder->result();
    $builder->proceed('built');
    return tally($workers->results());
};
show('Killed', $finish($killBuilders('once', 1)));

// After two, builders come in pairs.
$workers = $killBuilders('twice', 2);
show('Killed twice', tally($workers->results()));
array_map(fn (Worker $worker) => $worker->wasEnded() || $worker->proceed('built')->result(), $workers->all);

$waiter = new Worker($host);
$waits = fn (string $key) => $waiter->run('$before = MC::stats()["request"]["abandoned_waits"];
    MC::remember($key, 600, fn () => "own", wait: 0.1);
    return MC::stats()["request"]["abandoned_waits"] > $before;', ['key' => $key]);

$stopped = new Worker($host);
$stopped->run($build, ['key' => 'stopped']);
$stopped->pause();
show('A stopped builder is waited for', $waits('stopped'));
$stopped->kill();

$remote = new Worker(host());
$remote->run($build, ['key' => 'remote']);
$remote->kill();
show('So is one on another host', $waits('remote'));

// No process here has this id.
$start = shimmed(__DIR__ . '/identity_shim.c');
$contained = $start($host);
$contained->run('putenv("SHIM_PID=2000000000"); putenv("SHIM_CONTAINER=1");' . $build, ['key' => 'contained']);
show('And one in another pid namespace', $waits('contained'));
$contained->proceed('built')->result();

$neighbour = $start($host);
$neighbour->run('putenv("SHIM_PID=2000000000");' . $build, ['key' => 'neighbour']);
show('But not one with that id in ours', $waits('neighbour'));
$neighbour->proceed('built')->result();

$server->stop();
show('Killed during an outage', $finish($killBuilders('outage', 1)));
?>
--EXPECT--
Killed: {"built":3}
Killed twice: {"building":2}
A stopped builder is waited for: true
So is one on another host: true
And one in another pid namespace: true
But not one with that id in ours: false
Killed during an outage: {"built":3}
