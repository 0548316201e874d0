<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * Another PHP process that runs code on request. Its variables and connections last from one request
 * to the next. If it prints, crashes or leaks, the test fails.
 */
final class Worker
{
    public readonly Process $process;
    private bool $ended = false;

    public function __construct(Php $php = new Php())
    {
        $this->process = $php->start(__DIR__ . '/programs/worker.inc');
        Sandbox::atExit($this->close(...));
    }

    /**
     * Runs a script, or code without an opening tag, and gives what it returns.
     *
     * @param array<string, mixed> $variables set before it runs
     */
    public function run(string $code, array $variables = []): mixed
    {
        return $this->begin($code, $variables)->result();
    }

    /** As run(), without waiting. $at is a moment on the clock of now(). */
    public function begin(string $code, array $variables = [], float $at = 0.0): self
    {
        $this->process->channel->send([$code, $variables, $at]);
        return $this;
    }

    /** The next value that the code returns, or passes to report() or checkpoint(). */
    public function result(): mixed
    {
        try {
            $value = $this->process->channel->receive(patience());
        } catch (\UnderflowException $silence) {
            $this->ended = true;
            throw new \RuntimeException("A worker {$silence->getMessage()}:\n{$this->process->output()}");
        }
        $this->expectSilence();
        return $value;
    }

    public function hasResult(): bool
    {
        return $this->process->channel->isReadable();
    }

    /** Lets the worker leave checkpoint(), which returns the value. */
    public function proceed(mixed $value = null): self
    {
        $this->process->channel->send($value);
        return $this;
    }

    public function pause(): void
    {
        $this->process->pause();
    }

    public function resume(): void
    {
        $this->process->resume();
    }

    public function kill(): void
    {
        if (!$this->process->isRunning()) {
            throw new \RuntimeException("A worker ended before it was killed:\n{$this->process->output()}");
        }
        $this->ended = true;
        $this->process->stop();
        $this->expectSilence();
    }

    /** For code that is meant to print, exit or die: ends the worker's request and gives its output. */
    public function finish(): string
    {
        $this->ended = true;
        $this->process->channel->hangUp();
        $this->process->resume();
        return Php::outcome($this->process);
    }

    /** Ends the worker's request once its code has returned, and checks that it ended cleanly. */
    public function close(): void
    {
        if (!$this->ended) {
            $this->finish();
            $this->expectSilence();
        }
    }

    /** Whether the test ended it. A worker that died by itself still owes a result. */
    public function wasEnded(): bool
    {
        return $this->ended;
    }

    private function expectSilence(): void
    {
        if (($output = $this->process->output()) !== '') {
            $this->ended = true;
            throw new \RuntimeException("A worker printed:\n$output");
        }
    }
}
