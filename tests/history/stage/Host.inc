<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\{Fpm, FpmWorker, Php, Runner, Worker};

/** Workers that share a host store. Each runs a Site. */
final class Host
{
    private const WORKERS = 3;
    private const SET_UP = <<<'PHP'
        use McProxy\Tests\History\{Database, Journal, Site};

        require $bootstrap;
        $journal = new Journal($journals, $name, $host);
        $site = new Site(unserialize($features), new Database($database), $journal, $name);
        PHP;

    /** @var array<string, Runner> by name */
    private array $workers = [];
    private ?Fpm $fpm;
    private int $hired = 0;
    private bool $isServing = false;

    /**
     * @param array{features: string, database: string, journals: string} $variables
     * @param bool $isPool whether the workers are FPM's, since those of the command line never hedge
     */
    public function __construct(public readonly string $name, private Php $php, private array $variables, bool $isPool)
    {
        $this->fpm = $isPool ? Fpm::start(self::WORKERS, $php) : null;
        // All are started before any is waited for.
        $workers = array_map($this->hire(...), range(1, self::WORKERS));
        array_map(static fn (Runner $worker) => $worker->result(), $workers);
    }

    public function serve(): void
    {
        foreach ($this->isServing ? [] : $this->workers as $worker) {
            $worker->begin('$site->serve();');
        }
        $this->isServing = true;
    }

    /** Lets each worker finish its request. */
    public function rest(): void
    {
        if ($this->isServing) {
            array_map(static fn (Runner $worker) => $worker->proceed(), $this->workers);
            array_map(static fn (Runner $worker) => $worker->result(), $this->workers);
        }
        $this->isServing = false;
    }

    /** Runs code in one worker of a host at rest. */
    public function run(string $code, array $variables = []): mixed
    {
        return oneOf($this->workers)->run($code, $variables);
    }

    /** Kills a worker of a host that is serving, and puts a new one to work. */
    public function killOne(Journal $journal): void
    {
        $name = array_rand($this->workers);
        $journal->record(new Call(Verb::Kill, options: ['worker' => $name]), fn () => $this->workers[$name]->kill());
        unset($this->workers[$name]);

        ($worker = $this->hire())->result();
        $worker->begin('$site->serve();');
    }

    private function hire(): Runner
    {
        $name = $this->name . ++$this->hired;
        $variables = ['name' => $name, 'host' => $this->name, 'bootstrap' => __DIR__ . '/../bootstrap.inc'];
        $worker = $this->fpm ? new FpmWorker($this->fpm) : new Worker($this->php);
        return $this->workers[$name] = $worker->begin(self::SET_UP, $variables + $this->variables);
    }
}
