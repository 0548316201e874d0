--TEST--
On a made-up clock, hung servers take a small share of a worker's time, and all come back into use
--FILE--
<?php
use McProxy\Tests\{Process, Sandbox};

require __DIR__ . '/faults.inc';

$root = dirname(__DIR__, 2);
$program = Sandbox::path('back_off_rule');
$compile = [Process::find('cc'), "-I$root", __DIR__ . '/back_off_rule.c', "$root/src/net/health.c", '-lm', '-o', $program];
foreach ([$compile, [$program]] as $command) {
    $process = new Process($command);
    $process->wait();
    echo $process->output();
}
?>
--EXPECT--
short stall: waited 73%, back after 0.0 s
short stall, new worker: waited 73%, back after 0.0 s
one for an hour: waited 2%, back after 0.9 s
four for an hour: waited 7%, back after 0.3 s
sixteen for an hour: waited 28%, back after 0.1 s
two with a long timeout: waited 4%, back after 1.5 s
far, short stall: waited 51%, back after 0.5 s
far, for an hour: waited 3%, back after 1.7 s
far, new worker, short stall: waited 26%, back after 2.4 s
far, new worker, for an hour: waited 3%, back after 0.9 s
comes back too slow for probes: waited 2%, back after 28.3 s
hung resolver: waited 34%, back after 1.4 s
