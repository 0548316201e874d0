--TEST--
On a made-up clock, a pause turns only builders away, and hung servers are avoided until they come back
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
can build, timeout 0.5 s
  0.7 s: 1 timed out, some turned away, waited 74%, back after 0.0 s, 0 later requests failed
  3.9 s: 1 timed out, some turned away, waited 17%, back after 0.0 s, 0 later requests failed
  an hour: 1 timed out, some turned away, waited 5%, back after 0.0 s, 0 later requests failed
  four for an hour: 4 timed out, some turned away, waited 17%, back after 0.0 s, 0 later requests failed
  sixteen for an hour: 128 timed out, some turned away, waited 51%, back after 0.0 s, 0 later requests failed
  far, an hour: 1 timed out, some turned away, waited 9%, back after 0.4 s, 1 later requests failed
  far, an hour, new worker: 1 timed out, some turned away, waited 5%, back after 0.1 s, 0 later requests failed
  back too slow for probes: 1 timed out, some turned away, waited 5%, back after 0.6 s, 1 later requests failed
  hung resolver: 1 timed out, some turned away, waited 33%, back after 6.7 s, 27 later requests failed
cannot build, timeout 1 s
  0.7 s: 0 timed out, none turned away, waited 100%, back after 0.0 s, 0 later requests failed
  3.9 s: 3 timed out, none turned away, waited 100%, back after 0.0 s, 0 later requests failed
  an hour: 4 timed out, some turned away, waited 19%, back after 0.0 s, 0 later requests failed
  four for an hour: 7 timed out, some turned away, waited 50%, back after 0.0 s, 0 later requests failed
  sixteen for an hour: 64 timed out, some turned away, waited 80%, back after 0.0 s, 0 later requests failed
  far, an hour: 4 timed out, some turned away, waited 42%, back after 0.1 s, 0 later requests failed
  far, an hour, new worker: 4 timed out, some turned away, waited 19%, back after 0.1 s, 0 later requests failed
  back too slow for probes: 4 timed out, some turned away, waited 19%, back after 0.6 s, 1 later requests failed
  hung resolver: 2 timed out, some turned away, waited 34%, back after 9.0 s, 36 later requests failed
cannot build, timeout 5 s
  0.7 s: 0 timed out, none turned away, waited 100%, back after 0.0 s, 0 later requests failed
  3.9 s: 0 timed out, none turned away, waited 100%, back after 0.0 s, 0 later requests failed
  an hour: 1 timed out, some turned away, waited 19%, back after 0.0 s, 0 later requests failed
  four for an hour: 4 timed out, some turned away, waited 50%, back after 0.0 s, 0 later requests failed
  sixteen for an hour: 16 timed out, some turned away, waited 80%, back after 0.0 s, 0 later requests failed
  far, an hour: 1 timed out, some turned away, waited 42%, back after 0.1 s, 0 later requests failed
  far, an hour, new worker: 1 timed out, some turned away, waited 19%, back after 0.1 s, 0 later requests failed
  back too slow for probes: 1 timed out, some turned away, waited 19%, back after 0.6 s, 1 later requests failed
  hung resolver: 1 timed out, some turned away, waited 34%, back after 0.0 s, 0 later requests failed
a builder, after a builder: probe
a builder, after a shorter timeout: call
another call, 3.9 s into the silence: call
4.1 s into it: probe
4.1 s into it, with a longer timeout: call
a minute after a pause: call
a minute after a long silence: probe
