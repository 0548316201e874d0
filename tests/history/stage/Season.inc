<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\{Php, Process};

/** Runs plays side by side. Each has a process of its own, which takes its memory, ports and files with it. */
final class Season
{
    /** More than a small machine has cores, since a play spends much of its time asleep. */
    private const AT_ONCE = 4;

    /** @var array<int, array{Features, Process}> */
    private array $running = [];

    /** @param ?Defect $defect one that every server is to have */
    public function __construct(private ?Defect $defect = null)
    {
    }

    /**
     * @param iterable<Features> $plays
     * @return iterable<Outcome> in the order in which they end
     */
    public function play(iterable $plays): iterable
    {
        foreach ($plays as $features) {
            $this->begin($features);
            if (count($this->running) === self::AT_ONCE) {
                yield $this->next();
            }
        }
        while ($this->running) {
            yield $this->next();
        }
    }

    private function begin(Features $features): void
    {
        // The seeds that every run of the tests plays are short. The others make more of what it costs to set up.
        $acts = $features->seed <= Features::coveringSeeds() ? 6 : 40;
        $process = (new Php([], ['memory_limit' => '1G', 'zend.enable_gc' => 0]))->start(__DIR__ . '/program.inc');
        $process->channel->send([$features, $this->defect, $acts]);
        $this->running[] = [$features, $process];
    }

    private function next(): Outcome
    {
        $sockets = array_map(static fn (array $play) => $play[1]->channel->socket, $this->running);
        stream_select($sockets, $none, $none, null);
        [$features, $process] = $this->running[key($sockets)];
        unset($this->running[key($sockets)]);
        return self::outcome($features, $process);
    }

    private static function outcome(Features $features, Process $process): Outcome
    {
        try {
            $outcome = $process->channel->receive();
        } catch (\UnderflowException) {
            $outcome = null;
        }
        $output = Php::outcome($process);
        return $outcome !== null && $output === '' ? $outcome : throw new \RuntimeException("$features:\n$output");
    }
}
