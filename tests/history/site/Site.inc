<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\Channel;

use function McProxy\Tests\now;

/** The program that every worker runs. */
final class Site
{
    private const ROUTES = 5;
    /** Steps in a row, so that workers meet at the counter. */
    private const BURST = 40;
    /** Likewise at the tokens. */
    private const TURNS = 8;
    /** When its time is up, a site has this many more tries to settle: one for each level, and one to see the result. */
    private const LAST_ROUNDS = 4;

    private Catalog $catalog;
    private Recorder $recorder;
    private Reader $reader;
    private Writer $writer;
    /** @var list<list<string>> the keys that each kind of request reads, in an order that prefetching can learn */
    private array $routes;
    private float $changeShare;

    public function __construct(private Features $features, private Database $database, Journal $journal, string $name)
    {
        $this->catalog = new Catalog($features);
        $this->recorder = new Recorder($journal, $features->allClasses());
        $this->writer = new Writer($features, $this->catalog, $database, $this->recorder);
        $this->reader = new Reader($features, $this->catalog, $database, $this->recorder, $this->writer);

        mt_srand($features->seed);
        $keys = [...$this->catalog->built, ...$this->catalog->sessions];
        $this->routes = array_map(static fn () => someOf($keys, mt_rand(6, 12)), range(1, self::ROUTES));
        $this->changeShare = oneOf([0.01, 0.02, 0.04]);
        mt_srand(crc32("$features->seed $name"));
    }

    /** Serves requests until the stage sends a message. */
    public function serve(): void
    {
        while (!Channel::toParent()->isReadable()) {
            // The name changes, since a kill or a cut can leave a lock held.
            if (chance(0.3)) {
                $this->recorder->tryLock('job:' . (int) (now() * 5));
            }
            array_map($this->step(...), oneOf($this->routes));
            $this->count(chance(0.1) ? self::BURST : 1);
            $this->turnTokens(chance(0.2) ? self::TURNS : 0);
            $this->recorder->endRequest();
            $this->database->countRequest();
        }
        Channel::toParent()->receive();
    }

    /** Uses every server, and none of the site's keys. */
    public function repairAll(): void
    {
        $this->recorder->journal->record(new Call(Verb::FullRepair), function (): void {
            foreach (range(1, 64) as $number) {
                $this->recorder->get(oneOf($this->features->allClasses()), ["other:$number"]);
            }
        });
        $this->recorder->endRequest();
    }

    /** Looks at every key. */
    public function survey(): void
    {
        foreach ([...$this->catalog->built, ...$this->catalog->sessions] as $key) {
            $this->recorder->get($this->catalog->classOf($key), [$key]);
        }
        $this->recorder->endRequest();
    }

    public function settle(float $deadline): void
    {
        $this->reader->recover();
        $this->recorder->journal->record(new Call(Verb::Settle), function () use ($deadline): void {
            for ($rounds = self::LAST_ROUNDS; !$this->isUpToDate() && $rounds > 0; usleep(20_000)) {
                $rounds -= (int) (now() > $deadline);
            }
        });
        $this->count(1);
        $this->recorder->endRequest();
    }

    private function count(int $steps): void
    {
        while ($this->features->has('a counter') && $steps--) {
            $this->recorder->increment(Catalog::COUNTER);
        }
    }

    private function turnTokens(int $turns): void
    {
        while ($this->features->has('tokens') && $turns--) {
            $this->writer->turnTokens();
        }
    }

    private function step(string $key): void
    {
        $isBatch = $this->features->has('batches') && chance(0.2);
        try {
            $this->reader->read($isBatch ? someOf($this->catalog->siblings($key), mt_rand(2, 4)) : [$key]);
        } catch (QueryFailed) {
            // The request goes on without that part.
        }
        match (true) {
            chance($this->changeShare) => $this->writer->changeRow(mt_rand(0, Catalog::ROWS - 1)),
            chance(0.08) => $this->writer->changeSession(oneOf($this->catalog->sessions)),
            chance(0.08) => $this->recorder->wait(),
            default => null,
        };
    }

    /** Reads outer keys first, which is the order that takes longest. */
    private function isUpToDate(): bool
    {
        $isUpToDate = true;
        foreach (array_reverse($this->catalog->built) as $key) {
            foreach ($this->reader->remember([$key])->values[$key]->rows as $row => $version) {
                $isUpToDate = $isUpToDate && $version >= $this->database->published($row);
            }
        }
        $this->recorder->endRequest();
        return $isUpToDate;
    }
}
