<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Sandbox, Worker};

use function McProxy\Tests\{now, sleepUntil};

/** One way of caching under one trouble, on a site and a server of its own. */
final class Trial
{
    public const MEASURES = [
        'builds' => 'Builds',
        'failed' => 'Failed',
        'oldest' => 'Oldest answer',
        'median' => 'Median call',
        'slowest' => 'Slowest call',
        'p99' => 'p99',
        'unrelated' => 'Unrelated p99',
    ];
    /** Seconds to wait for answers after the last request. */
    public const PATIENCE = 6;
    private const UNRELATED_CALLERS = 80;
    /** Seconds before the first request, in which wrk starts and connects. */
    private const LEAD = 0.5;
    /** Events come this much after their moments, so that none races with a request. */
    private const EVENT_LAG = 0.025;

    private Memcached $server;
    private Site $site;
    private ?Site $otherHost;
    private string $builds;
    private string $target;
    private string $item;
    private Arrivals $troubled;
    private Arrivals $unrelated;
    private ?Arrivals $elsewhere = null;

    /**
     * Runs each trial in a process of its own, several at a time, since their workers mostly sleep.
     *
     * @param list<array{string, Way, int}> $plans a row, a way and a number of workers
     * @return array<int, array<string, array<string, array<string, int|float|null>>>> measures by workers, row and way
     */
    public static function runAll(array $plans, int $jobs): array
    {
        $code = 'require $bootstrap; return McProxy\Bench\Trial::run($name, McProxy\Bench\Way::from($way), $workers);';
        $results = $running = [];

        while ($plans || $running) {
            if ($plans && count($running) < $jobs) {
                [$name, $way, $workers] = array_shift($plans);
                $plan = ['name' => $name, 'way' => $way->value, 'workers' => $workers];
                $running[] = [(new Worker())->begin($code, $plan + ['bootstrap' => __DIR__ . '/bootstrap.inc']), $plan];
            }
            // This also spaces out the starts, which are what takes CPU time.
            usleep(150000);
            foreach ($running as $number => [$worker, $plan]) {
                if ($worker->hasResult()) {
                    $results[$plan['workers']][$plan['name']][$plan['way']] = $worker->result();
                    $worker->close();
                    unset($running[$number]);
                }
            }
        }
        return $results;
    }

    /** @return array<string, int|float|null> by the names in MEASURES */
    public static function run(string $name, Way $way, int $workers): array
    {
        $trial = new self($name, Trouble::all()[$name], $way, $workers);
        $trial->begin($start = $trial->prepare() + self::LEAD);

        foreach ($trial->trouble->events as [$moment, $event]) {
            sleepUntil($start + $moment + self::EVENT_LAG);
            $trial->suffer($event);
        }
        $trial->awaitAnswers($start + Trouble::SECONDS + self::PATIENCE);
        return $trial->finish();
    }

    private function __construct(string $name, private Trouble $trouble, private Way $way, int $workers)
    {
        $this->server = Memcached::start(...$trouble->server);
        $this->site = new Site($this->server, $workers);
        // Another FPM has another host store, so neither knows of the other's processes.
        $this->otherHost = $trouble->elsewhere ? new Site($this->server, 1) : null;
        $this->builds = Sandbox::file('builds');
        $this->target = '/troubled.php?'
            . http_build_query(['trouble' => $name, 'way' => $way->value, 'builds' => $this->builds]);
    }

    /** @return float the moment from which the lead counts */
    private function prepare(): float
    {
        // memcached's clock steps once a second. A value has to time out at the same moment of every way's trial,
        // however long the way takes to warm it.
        $ready = $this->trouble->timeout < Trouble::SECONDS ? $this->awaitTick() + 2 * $this->trouble->cost : 0;

        // A cold key is warmed too, so that opcache has the page.
        $this->site->visit("$this->target&warm");
        $this->otherHost?->visit("$this->target&warm");
        if ($this->trouble->known) {
            $this->site->visit("$this->target&sibling");
        }
        // Symfony puts a version before the key. A value that is too large leaves no item.
        $isItem = static fn (string $item): bool => str_ends_with($item, Trouble::KEY);
        $this->item = current(array_filter($this->server->client()->keys(), $isItem)) ?: Trouble::KEY;
        foreach ([...($this->trouble->warm ? [] : [Event::Delete]), ...$this->trouble->before] as $event) {
            $this->suffer($event);
        }
        return max($ready, now());
    }

    private function awaitTick(): float
    {
        $client = $this->server->client();
        for ($before = $client->stats()['time']; $client->stats()['time'] === $before;) {
            usleep(5000);
        }
        return now();
    }

    private function begin(float $start): void
    {
        $seconds = $this->trouble->burst ? 0 : Trouble::SECONDS;
        $troubled = $this->site->url("$this->target&start=$start");
        $this->troubled = new Arrivals($troubled, $this->trouble->callers, $start, $seconds);
        $unrelated = $this->site->url('/unrelated.php');
        $this->unrelated = new Arrivals($unrelated, self::UNRELATED_CALLERS, $start, Trouble::SECONDS);
        if ($this->otherHost) {
            $this->elsewhere = new Arrivals($this->otherHost->url($this->target), 1, $start - 0.05, 0);
        }
    }

    private function suffer(Event $event): void
    {
        $event->happen($this->server, $this->way, $this->item);
    }

    private function awaitAnswers(float $deadline): void
    {
        while (now() < $deadline && !($this->troubled->allAnswered() && $this->unrelated->allAnswered())) {
            usleep(50000);
        }
    }

    /** @return array<string, int|float|null> null where no page lived to tell */
    private function finish(): array
    {
        $percentiles = ['p99' => $this->troubled->finish(), 'unrelated' => $this->unrelated->finish()];
        $this->elsewhere?->finish();
        $this->otherHost?->stop();
        $this->site->stop();
        $this->server->stop();

        $answers = $this->troubled->answers();
        [$calls, $ages] = [array_column($answers, 0), array_column($answers, 1)];
        return [
            'builds' => filesize($this->builds),
            'failed' => $this->trouble->callers - count($ages),
            'oldest' => $ages ? max($ages) : null,
            'median' => $calls ? quantile($calls, 0.5) : null,
            'slowest' => $calls ? max($calls) : null,
        ] + $percentiles;
    }
}
