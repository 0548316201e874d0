--TEST--
Seeded interleavings catch clients that are wrong on purpose
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
// The simulated clocks count microseconds.
McProxy\Tests\Skip::unless('64-bit integers');
?>
--FILE--
<?php
namespace McProxy\Tests\Simulation;

require __DIR__ . '/simulation/bootstrap.inc';

$stage = new Stage();
$flaws = [
    [Forgetful::class, Promise::Genuine, ['expire' => 0.1]],
    [Unfenced::class, Promise::Fenced, ['delete' => 0.3]],
    [NoStaleBound::class, Promise::StaleBound, ['expire' => 0.3]],
    [IdleExpire::class, Promise::StaleIsRebuilt, ['expire' => 0.3]],
    [ShortLease::class, Promise::OneLease, ['expire' => 0.3]],
    [VoidingExpire::class, Promise::Lands, ['expire' => 0.5]],
    [VoidingExpire::class, Promise::TwoBuilds, ['expire' => 0.5]],
    [LongLease::class, Promise::LiveLease, ['delete' => 0.2, 'slow' => 1]],
    [LongLease::class, Promise::Returns, ['delete' => 0.2, 'options' => 0.5]],
    [Queueing::class, Promise::TwoVoids, ['delete' => 0.4]],
    [Queueing::class, Promise::Rounds, ['throw' => 1]],
];
foreach ($flaws as [$client, $promise, $troubles]) {
    for ($seed = 1, $caught = false; $seed <= 20 && !$caught; $seed++) {
        $play = (new Scheduler($stage, new Weather($seed, $troubles), $client))->run($promise, Promise::Returns);
        $caught = isset($play->broken[$promise->value]);
    }
    echo substr(strrchr($client, '\\'), 1), $caught ? ' breaks: ' : ' gets away with: ', $promise->value, "\n";
}
?>
--EXPECT--
Forgetful breaks: an answer is a value of its key
Unfenced breaks: a delete or set that has returned is not undone
NoStaleBound breaks: no value is served past a stale bound
IdleExpire breaks: a stale value gets a builder
ShortLease breaks: at most one lease is live, until two builds have failed
VoidingExpire breaks: a build lands unless something overtook it
VoidingExpire breaks: no answer is more than two builds old
LongLease breaks: nobody waits without a live lease
LongLease breaks: every caller returns within its wait
Queueing breaks: nobody waits on after two voided claims
Queueing breaks: nobody waits while a round of builders has room
