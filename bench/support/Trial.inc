<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Sandbox};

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

    private Memcached $server;
    private Site $site;
    private string $builds;
    private string $target;
    private string $item;
    private Arrivals $troubled;
    private Arrivals $unrelated;

    /**
     * Runs every way at the same time, so that all meet the same noise. Their workers mostly sleep.
     *
     * @return array<string, array<string, int|float|null>> each way's measures
     */
    public static function ofAllWays(string $name, Trouble $trouble): array
    {
        $trials = [];
        foreach (Way::cases() as $way) {
            $trials[$way->value] = new self($name, $trouble, $way);
        }
        array_walk($trials, static fn (self $trial) => $trial->prepare());
        array_walk($trials, static fn (self $trial) => $trial->begin());
        $start = now() + Arrivals::LEAD;

        foreach ($trouble->events as [$moment, $event]) {
            sleepUntil($start + $moment);
            array_walk($trials, static fn (self $trial) => $trial->suffer($event));
        }
        foreach ($trials as $trial) {
            $trial->awaitAnswers($start + Trouble::SECONDS + self::PATIENCE);
        }
        return array_map(static fn (self $trial): array => $trial->finish(), $trials);
    }

    private function __construct(string $name, private Trouble $trouble, private Way $way)
    {
        $this->server = Memcached::start(...$trouble->server);
        $this->site = new Site($this->server, $trouble->workers);
        $this->builds = Sandbox::file('builds');
        $this->target = '/troubled.php?'
            . http_build_query(['trouble' => $name, 'way' => $way->value, 'builds' => $this->builds]);
    }

    private function prepare(): void
    {
        // A cold key is warmed too, so that opcache has the page.
        $this->site->visit("$this->target&warm");
        // Symfony puts a version before the key. A value that is too large leaves no item.
        $this->item = current(preg_grep('/' . Trouble::KEY . '$/', $this->server->client()->keys())) ?: Trouble::KEY;
        foreach ([...($this->trouble->warm ? [] : [Event::Delete]), ...$this->trouble->before] as $event) {
            $this->suffer($event);
        }
    }

    private function begin(): void
    {
        $seconds = $this->trouble->burst ? 0 : Trouble::SECONDS;
        $this->troubled = new Arrivals($this->site->url($this->target), $this->trouble->callers, $seconds);
        $this->unrelated = new Arrivals($this->site->url('/unrelated.php'), self::UNRELATED_CALLERS, Trouble::SECONDS);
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
