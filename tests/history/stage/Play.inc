<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\{ErrorLog, Fpm, Php, Sandbox};

use function McProxy\Tests\{now, patience, waitFor};

/** One seed, from starting its servers to the verdict. The seed fixes every choice, but not how the processes race. */
final class Play
{
    /** Seconds. They are short, so that they run out many times in a play. */
    private const LEASE = 0.05;
    /** Longer than a slow build, which is to be waited for. */
    private const LONG_LEASE = 0.15;
    private const HEDGE = 0.025;
    private const OUTAGE_TTL = 0.05;
    private const LOCAL_TTL = 0.02;
    private const PREFETCH = 1.0;
    /** Longer than the 2 s for which repairing a missed write may cost a later one. */
    private const LONG_CUT = 2.05;
    /** For this long, a request does not try a server again that has refused it. */
    private const REFUSAL = 0.1;
    private const REQUESTS_IN_ACT = 40;
    private const NEAR_HOST = 'b';

    private string $journals;
    private Journal $journal;
    private Database $database;
    private Network $network;
    private Host $far;
    private Host $near;
    private float $localTtl;
    private float $prefetch;
    private float $lease;

    public function __construct(private Features $features, ?Defect $defect)
    {
        ErrorLog::capture();
        $this->localTtl = $features->has('local_ttl') ? self::LOCAL_TTL : 0.0;
        $this->prefetch = $features->has('prefetch') ? self::PREFETCH : 0.0;
        $this->lease = $features->has('no slow builds') ? self::LEASE : self::LONG_LEASE;
        $this->journal = new Journal($this->journals = Sandbox::directory('journals'), 'stage');
        $this->database = new Database($database = Sandbox::directory('database'));
        $this->network = new Network($features, $this->journal, $defect);

        $variables = ['database' => $database, 'journals' => $this->journals];
        $this->far = $this->host(Network::FAR_HOST, $variables);
        $this->near = $this->host(self::NEAR_HOST, $variables);
    }

    public function run(int $acts): Outcome
    {
        mt_srand($this->features->seed);
        $start = now();
        array_map($this->act(...), range(1, $acts));
        if ($this->features->has('a long cut')) {
            $this->longCut();
        }
        $this->settle(now() - $start);

        $this->journal->save();
        $history = new History(Journal::readAll($this->journals));
        $violations = (new Model($this->localTtl, $this->prefetch, self::OUTAGE_TTL))->check($history);
        $stats = fn (Host $host) => $host->run('return McProxy\Cache::stats()["host"];');
        $counts = [$stats($this->far), $stats($this->near), ['shadow_steps' => $this->network->shadowSteps()]];
        return new Outcome($this->features, $history, $violations, $counts);
    }

    private function host(string $name, array $variables): Host
    {
        $isPool = $this->features->has('slow builds in FPM') && Fpm::binary() !== null;
        $variables['features'] = serialize($this->features);
        return new Host($name, $this->php($name), $variables, $isPool);
    }

    /** What a host runs. */
    private function php(string $host): Php
    {
        return new Php(['mcproxy'], $this->network->settings($host) + [
            'mcproxy.local_file' => Sandbox::path("host-$host"),
            'mcproxy.local_size' => '4M',
            'mcproxy.local_ttl' => $this->features->has('local_ttl') ? $this->localTtl : 0,
            'mcproxy.prefetch' => $this->features->has('prefetch') ? $this->prefetch : 0,
            // The other host never guards.
            'mcproxy.guard_misses' => $this->features->has('a guard') && $host === self::NEAR_HOST ? '2ms' : 0,
            'mcproxy.outage_ttl' => self::OUTAGE_TTL,
            'mcproxy.lease' => $this->lease,
            'mcproxy.hedge' => self::HEDGE,
            // A busy machine is not to look like an outage.
            'mcproxy.timeout' => 30,
        ]);
    }

    private function act(): void
    {
        $this->serve(self::REQUESTS_IN_ACT, $this->far, $this->near);
        if ($this->features->has('short cuts') && chance(0.6)) {
            $this->network->isCut() ? $this->network->heal() : $this->network->cut();
        }
        if ($this->features->has('kills') && chance(0.4)) {
            oneOf([$this->far, $this->near])->killOne($this->journal);
        }
    }

    /** The far host falls idle in a cut, so that its missed writes are old by the time it comes back. */
    private function longCut(): void
    {
        $this->network->cut();
        $this->serve(self::REQUESTS_IN_ACT, $this->far, $this->near);
        $this->serve(self::REQUESTS_IN_ACT, $this->far);
        $this->rest();
        usleep((int) (self::LONG_CUT * 1e6));
        $this->serve(mt_rand(5, self::REQUESTS_IN_ACT), $this->near);
        $this->rest();
        $this->network->heal();
        if (chance(0.5)) {
            $this->far->run('$site->repairAll();');
            usleep((int) ($this->localTtl * 1e6));
            $this->near->run('$site->survey();');
        }
        $this->serve(self::REQUESTS_IN_ACT, $this->far, $this->near);
    }

    /**
     * A key is up to date once the leases that nobody holds have lapsed. One is at most twice as long as a build or as
     * the lease before it, so the time allowed follows from that of the play, however slow the machine is.
     */
    private function settle(float $secondsPlayed): void
    {
        $this->rest();
        if ($this->network->isCut()) {
            $this->network->heal();
            usleep((int) (self::REFUSAL * 1e6));
        }
        // The stage itself waits no longer than patience() for a worker.
        $deadline = now() + min(2 * max($secondsPlayed, $this->lease), patience() / 2);
        foreach ([$this->far, $this->near] as $host) {
            $host->run('$site->settle($deadline);', ['deadline' => $deadline]);
        }
    }

    /** Returns when these hosts, and no other, have served so many requests. They go on serving. */
    private function serve(int $requests, Host ...$hosts): void
    {
        foreach ([$this->far, $this->near] as $host) {
            in_array($host, $hosts, true) ? $host->serve() : $host->rest();
        }
        $goal = $this->database->requests() + $requests;
        try {
            waitFor("$requests requests", fn () => $this->database->requests() >= $goal);
        } catch (\RuntimeException $standstill) {
            // If the workers have died, this throws with what they printed.
            $this->rest();
            throw $standstill;
        }
    }

    private function rest(): void
    {
        $this->far->rest();
        $this->near->rest();
    }
}
