<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * Another PHP process that runs code on request. Its variables and connections last from one request
 * to the next. If it prints, crashes or leaks, the test fails.
 */
final class Worker extends Runner
{
    public readonly Process $process;

    public function __construct(Php $php = new Php())
    {
        $this->process = $php->start(__DIR__ . '/programs/worker.inc');
        $this->channel = $this->process->channel;
        Sandbox::atExit($this->close(...));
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

    protected function output(): string
    {
        return $this->process->output();
    }
}
