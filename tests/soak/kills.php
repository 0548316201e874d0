<?php

/** Run by scripts/soak --kills. docs/development.md says what it checks. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/load.inc';

const WORKERS = 16;
/** These are stopped but never killed, since a kill would hide that one is stuck. */
const SPARED = 8;
const MOST_STOPPED = 4;
const BLOCK_KB = 192;
/** What outages, kills and so small a block have to log. */
const EXPECTED_LINES = '/^mcproxy: .*(is unavailable: |is back after |keep being killed|has missed is full'
    . '|evicted faster than|sha256:\w+ is failing: two builds in a row)/';

/** Kills and stops the workers of one FPM. */
final class Havoc
{
    public int $kills = 0;
    public int $stops = 0;
    /** @var list<int> */
    public readonly array $spared;
    /** @var array<int, float> by process, when it is to go on */
    private array $stopped = [];
    /** @var array<int, true> */
    private array $killed = [];
    /** @var resource sends the signals, since PHP may lack posix_kill() */
    private $shell;

    public function __construct(private Fpm $fpm)
    {
        $this->shell = popen('sh', 'w');
        waitFor('the workers to start', fn (): bool => count($this->running()) === WORKERS);
        $this->spared = array_slice($this->running(), 0, SPARED);
        // A restarted server inherits the pipe, so the shell would never see it close.
        register_shutdown_function(function (): void {
            $this->resume(INF);
            fwrite($this->shell, "exit\n");
        });
    }

    /** @return list<int> */
    public function running(): array
    {
        $master = $this->fpm->process->pid;
        preg_match_all('/\d+/', file_get_contents("/proc/$master/task/$master/children"), $children);
        $this->killed = array_intersect_key($this->killed, array_flip($children[0]));
        return array_keys(array_diff_key(array_flip($children[0]), $this->stopped, $this->killed));
    }

    public function strikeFor(float $seconds): void
    {
        for ($end = now() + $seconds; now() < $end; usleep(mt_rand(1000, 15_000))) {
            $this->resume(now());
            $running = $this->running();
            $pid = $running[array_rand($running)];
            if (!in_array($pid, $this->spared, true) && mt_rand(1, 3) > 1) {
                fwrite($this->shell, "kill -KILL $pid\n");
                $this->killed[$pid] = true;
                $this->kills++;
            } elseif (count($this->stopped) < MOST_STOPPED) {
                fwrite($this->shell, "kill -STOP $pid\n");
                $this->stopped[$pid] = now() + mt_rand(1, 100) / 1000;
                $this->stops++;
            }
        }
    }

    public function resume(float $now): void
    {
        foreach (array_filter($this->stopped, static fn (float $due): bool => $due <= $now) as $pid => $unused) {
            fwrite($this->shell, "kill -CONT $pid\n");
            unset($this->stopped[$pid]);
        }
    }
}

/** One server is out for the middle of the round. */
function playRound(Havoc $havoc, Memcached $server, bool $stalls): void
{
    $havoc->strikeFor(ROUND_SECONDS * 0.2);
    $stalls ? $server->pause() : $server->stop();
    $havoc->strikeFor(ROUND_SECONDS * 0.5);
    $stalls ? $server->resume() : $server->restart();
    $havoc->strikeFor(ROUND_SECONDS * 0.25);
}

/** Throws if a worker that is not stopped does not answer. */
function callTheRoll(Fpm $fpm, Havoc $havoc): void
{
    $answered = [];
    waitFor('a stuck worker', static function () use ($fpm, $havoc, &$answered): bool {
        $answered[] = askAWorker($fpm)[0];
        return !array_diff($havoc->running(), $answered);
    });
}

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$servers[0]->use($servers[1], $servers[2]);
$log = ErrorLog::capture();
$fpm = startSite(WORKERS, [
    'mcproxy.local_size' => BLOCK_KB . 'K',
    'mcproxy.local_ttl' => 1,
    'mcproxy.outage_gets' => 1,
]);
$havoc = new Havoc($fpm);
$requests = $failed = 0;

for ($round = 0; $havoc->kills < (int) $argv[1] || $round < 2; $round++) {
    $faults = static fn () => playRound($havoc, $servers[$round % 3], $round % 2 === 1);
    $counts = loadWhile($fpm, 'keys=200&turns=50', $faults);
    $requests += $counts[0];
    $failed += $counts[1];
    // First while some are still stopped, with whatever they were doing unfinished.
    callTheRoll($fpm, $havoc);
    $havoc->resume(INF);
    callTheRoll($fpm, $havoc);
    fprintf(STDERR, "%d kills\r", $havoc->kills);
}

$host = askAWorker($fpm)[1]['host'];
$values = $host['hits'] + $host['stale_hits'];
$survivors = count(array_intersect($havoc->spared, $havoc->running()));
$complaints = preg_grep(EXPECTED_LINES, preg_grep(DEFERRED_LINE, $log->lines(), PREG_GREP_INVERT), PREG_GREP_INVERT);
array_map(static fn (string $line) => print("$line\n"), array_slice($complaints, 0, 20));
$ends = preg_match_all('/exited (?!on signal 9 )/', $fpm->process->output());

exit(in_array(false, [
    verdict($havoc->stops > 0, '%d kills, %d stops, %d outages', $havoc->kills, $havoc->stops, $round),
    verdict($failed <= $havoc->kills, '%d requests, %d failed', $requests, $failed),
    verdict($values > 0 && !$complaints, '%d values checked, %d complaints logged', $values, count($complaints)),
    verdict($host['local_hits'] > 0, '%d were copies in the host store', $host['local_hits']),
    verdict($host['outage_hits'] > 0, '%d came from it in an outage', $host['outage_hits']),
    verdict($survivors === SPARED && $ends === 0, '%d spared workers are left, %d ended unasked', $survivors, $ends),
], true) ? 1 : 0);
