--TEST--
Calls that are overtaken between two of their requests still leave the right count
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
ini_set('mcproxy.timeout', '60');
[$one, $two] = [new Worker(), new Worker()];

/** Starts a call, and stops its process after the server has carried out the request that matches. */
$stopAfter = function (string $pattern, Worker $worker, string $call) use ($server): void {
    $server->on($pattern, Fault::late(0.1))->requests();
    $worker->begin("return $call;");
    waitFor('the request', fn () => preg_grep($pattern, $server->requests()));
    $worker->pause();
};
$finish = function (Worker $worker): mixed {
    $worker->resume();
    return $worker->result();
};

MC::set('n', 100);
$stopAfter('/^incr /', $one, 'MC::increment("n")');
show('the later step is mirrored first', MC::increment('n'), $finish($one), MC::get('n'));

MC::set('n', 100);
$stopAfter('/^incr /', $one, 'MC::increment("n")');
$stopAfter('/^incr /', $two, 'MC::increment("n")');
show('the earlier step is mirrored first', $finish($one), $finish($two), MC::get('n'));

MC::set('n', 100);
$stopAfter('/^set n_increment /', $one, 'MC::set("n", 0)');
show('a step in the middle of a set', MC::increment('n'), $finish($one), MC::get('n'));

MC::set('n', 100);
$stopAfter('/^incr /', $one, 'MC::increment("n")');
show('a set in the middle of a step', MC::set('n', 0), $finish($one), MC::get('n'), MC::increment('n'));

MC::set('n', 100);
$real->client()->delete('n_increment');
$stopAfter('/^incr /', $one, 'MC::increment("n")');
MC::set('n', 0);
$finish($one);
show('a set before the shadow is seeded', MC::increment('n') < 100);

MC::set('n', 100);
$stopAfter('/^incr /', $one, 'MC::increment("n")');
show('a delete in the middle of a step', MC::delete('n'), $finish($one), MC::get('n'));
?>
--EXPECT--
the later step is mirrored first: 102 101 102
the earlier step is mirrored first: 101 102 102
a step in the middle of a set: 1 true 1
a set in the middle of a step: true 101 0 1
a set before the shadow is seeded: true
a delete in the middle of a step: true 101 false
