--TEST--
Hedging and the takeover from a killed builder work in a master's forked command-line workers, and with no /proc
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'titles', 'pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{ForkedWorker, Php, Runner, Sandbox, Scene};

use function McProxy\Tests\{shimmed, show, total, waitFor};

require __DIR__ . '/Scene.inc';
require __DIR__ . '/ForkedWorker.inc';
require __DIR__ . '/../faults/faults.inc';

$scene = Scene::direct();
ini_set('mcproxy.hedge', '100');
$start = shimmed(__DIR__ . '/../host/identity_shim.c');
$hung = $scene->worker();
$ask = fn (Runner $worker, string $key) => $worker->begin(
    'return MC::remember($key, 600, fn () => checkpoint("building"));',
    compact('key'),
);
$nextBuilder = function (array &$waiters): Runner {
    $index = key(waitFor('a builder', fn () => array_filter($waiters, fn (Runner $waiter) => $waiter->hasResult())));
    ($builder = $waiters[$index])->result();
    unset($waiters[$index]);
    return $builder;
};

foreach (['forked' => true, 'forked, no /proc' => false, 'FPM, no /proc' => false] as $kind => $hasProc) {
    // A file could be shared with another container, whose process ids mean something else.
    $php = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host')]);
    $pool = $start(fn () => str_starts_with($kind, 'FPM') ? $scene->pool(4, $php) : ForkedWorker::pool(4, $php));
    $prepare = '$hasProc || putenv("SHIM_NO_PROC=1"); return (bool) @file_get_contents("/proc/self/cmdline");';
    $seesProc = array_map(fn (Runner $worker) => $worker->run($prepare, ['hasProc' => $hasProc]), $pool);
    show($kind, array_unique($seesProc));

    $scene->building($key = 'page:' . md5($kind), worker: $hung);
    $scene->age($key, 1000);
    $waiters = [$ask($pool[0], $key)];
    $scene->pollingFor(10);
    show('  one waiter of four hedges', $pool[0]->hasResult());

    $waiters[] = $ask($pool[1], $key);
    $first = $nextBuilder($waiters);
    $scene->age($key, 40);
    $newcomers = [$ask($pool[2], $key)];
    $second = $nextBuilder($newcomers);
    $first->proceed('hedge')->result();
    $second->proceed('later')->result();
    $hung->proceed('hung')->result();
    show('  two do, and then a newcomer', current($waiters)->result(), total('hedges', ...$pool));

    $ask($pool[3], $key = 'killed:' . md5($kind))->result();
    $scene->polling($ask($pool[0], $key));
    array_pop($pool)->kill();
    show('  after a kill', $pool[0]->result(), $pool[0]->proceed('taken over')->result());
    array_map(fn (Runner $worker) => $worker->close(), $pool);
}

// A wait for the guard would last for the lease, which is an hour.
ini_set('mcproxy.hedge', '0.05');
$pool = ForkedWorker::pool(4);
$get = 'if (MC::get($key) === false && $fills) { usleep(30_000); MC::set($key, 1); }';
$pool[0]->run($get, ['key' => 'known', 'fills' => true]);
$pool[0]->run($get, ['key' => 'hung', 'fills' => false]);
$waiters = array_map(fn (Runner $worker) => $worker->begin($get, ['key' => 'hung', 'fills' => true]), [$pool[1], $pool[2]]);
array_map(fn (Runner $worker) => $worker->result(), $waiters);
show('the guard hedges in forked workers', total('hedges', ...$pool) > 0);
array_map(fn (Runner $worker) => $worker->close(), $pool);
?>
--EXPECT--
forked: [true]
  one waiter of four hedges: false
  two do, and then a newcomer: "hedge" 2
  after a kill: "building" "taken over"
forked, no /proc: [false]
  one waiter of four hedges: false
  two do, and then a newcomer: "hedge" 2
  after a kill: "building" "taken over"
FPM, no /proc: [false]
  one waiter of four hedges: false
  two do, and then a newcomer: "hedge" 2
  after a kill: "building" "taken over"
the guard hedges in forked workers: true
