<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Workers that start each round at the same moment. Each has its number, from 0, in $id, and all pids in $pids. */
final class Workers
{
    /** @var list<Worker> */
    public readonly array $all;

    public function __construct(int $count, Php $php = new Php())
    {
        // Registered before the workers' own, so that they end side by side.
        Sandbox::atExit($this->hangUp(...));
        $this->all = array_map(static fn () => new Worker($php), range(1, $count));
        // No round may begin while a worker is still starting up.
        $this->run('', ['pids' => array_map(static fn (Worker $worker) => $worker->process->pid, $this->all)]);
    }

    /** @return list<mixed> what the code returned in each worker */
    public function run(string $code, array $variables = []): array
    {
        return $this->begin($code, $variables)->results();
    }

    public function begin(string $code, array $variables = []): self
    {
        // Far enough ahead for all of them to have the code by then.
        $at = now() + 0.002 + 0.0002 * count($this->all);
        foreach ($this->running() as $id => $worker) {
            $worker->begin($code, ['id' => $id] + $variables, $at);
        }
        return $this;
    }

    /** @return array<int, mixed> the next result of each worker that was not killed, by its number */
    public function results(): array
    {
        return array_map(static fn (Worker $worker) => $worker->result(), $this->running());
    }

    /** Waits until some worker has a result, and gives that worker. */
    public function first(): Worker
    {
        $hasResult = static fn (Worker $worker) => $worker->hasResult();
        return waitFor('a result', fn () => current(array_filter($this->running(), $hasResult)));
    }

    public function close(): void
    {
        $this->hangUp();
        foreach ($this->all as $worker) {
            $worker->close();
        }
    }

    private function hangUp(): void
    {
        foreach ($this->running() as $worker) {
            $worker->process->channel->hangUp();
        }
    }

    /** @return array<int, Worker> */
    private function running(): array
    {
        return array_filter($this->all ?? [], static fn (Worker $worker) => !$worker->wasEnded());
    }
}
