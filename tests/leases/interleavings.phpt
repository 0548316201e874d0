--TEST--
Seeded interleavings of the lease rules keep their promises, and broken rules do not
--FILE--
<?php
use McProxy\Tests\{Process, Sandbox};

require __DIR__ . '/Scene.inc';

function run(string ...$command): string
{
    $process = new Process($command);
    $process->wait();
    return $process->output();
}

$root = dirname(__DIR__, 2);
$compiler = [Process::find('cc'), "-I$root"];
$model = Sandbox::path('model.o');
echo run(...$compiler, ...['-c', __DIR__ . '/interleavings.c', '-o', $model]);

$check = function (string $rules) use ($compiler, $model): string {
    $program = Sandbox::path('model');
    return run(...$compiler, ...[$model, Sandbox::file('rules.c', $rules), '-lm', '-o', $program]) . run($program, '1000');
};
$rules = file_get_contents("$root/src/cache/decision.c");
echo $check($rules), "\n";

$breakages = [
    'now < stamp->lease_end &&' => 'now < stamp->lease_end - 1 &&',
    'if (now < mcp_served_until' => 'if (now <= mcp_served_until',
    'if (next.stale_end == 0)' => 'if (true)',
    'stamp->lease != 0 ? stamp->lease : token' => 'token',
    'next.lease = next.lease_end = 0' => 'next.lease_end = 0',
];
foreach ($breakages as $right => $wrong) {
    echo $check(str_replace($right, $wrong, $rules));
}
?>
--EXPECTF--
stale hits: covered
waits: covered
lost claims: covered
takeovers: covered
stores after the lease: covered
fenced writes: covered
releases: covered

Seed %d breaks: at most one lease is live
Seed %d breaks: no value is served past %s bound
Seed %d breaks: no value is served past its own bound
Seed %d breaks: a build lands unless something overtook it
Seed %d breaks: an overtaken build is not stored
