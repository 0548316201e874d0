--TEST--
A stepper that loses its write leaves the envelope to a later one, and only to a later one
--INI--
mcproxy.timeout=60
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = FaultyServer::before(Memcached::start())->use();
[$one, $two, $three] = [new Worker(), new Worker(), new Worker()];

/** Stops a worker between its step and its write of the envelope. */
$step = function (Worker $worker, int $by) use ($server): void {
    $worker->run('$before = MC::stats()["request"]["round_trips"];');
    $server->on('/^(in|de)cr /', Fault::late(0.1))->requests();
    $worker->begin("return [MC::increment('n', $by), MC::stats()['request']['round_trips'] - \$before];");
    waitFor('the step', fn () => preg_grep('/^(in|de)cr /', $server->requests()));
    $worker->pause();
};
$finish = function (Worker $worker): int {
    $worker->resume();
    return $worker->result()[0];
};

MC::set('n', 100);
$step($one, 1);
MC::increment('n');
$one->resume();
[$count, $trips] = $one->result();
show('overtaken', $count, $trips <= 4, MC::get('n'));

MC::set('n', 100);
$step($one, 1);
$step($two, -1);
show('back at the start', $finish($one), $finish($two), MC::get('n'));

MC::set('n', 100);
$step($one, 1);
$step($two, 1);
$step($three, -1);
show('back at an earlier count', $finish($two), $finish($one), $finish($three), MC::get('n'));

MC::set('n', 100);
$step($one, 1);
$step($two, 1);
$step($three, 1);
$three->kill();
show('the last is killed', $finish($one), $finish($two), MC::get('n') >= 101);
show('the next step repairs it', MC::increment('n', 0), MC::get('n'));
?>
--EXPECT--
overtaken: 101 true 102
back at the start: 101 100 100
back at an earlier count: 102 101 101 101
the last is killed: 101 102 true
the next step repairs it: 103 103
