<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The near end of programs/worker.inc, whichever way that was started. */
abstract class Runner
{
    protected Channel $channel;
    protected bool $ended = false;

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
    public function begin(string $code, array $variables = [], float $at = 0.0): static
    {
        $this->channel->send([$code, $variables, $at]);
        return $this;
    }

    /** The next value that the code returns, or passes to report() or checkpoint(). */
    public function result(): mixed
    {
        try {
            $value = $this->channel->receive(patience());
        } catch (\UnderflowException $silence) {
            $this->ended = true;
            throw new \RuntimeException("A worker {$silence->getMessage()}:\n{$this->output()}");
        }
        $this->expectSilence();
        return $value;
    }

    public function hasResult(): bool
    {
        return $this->channel->isReadable();
    }

    /** Lets the worker leave checkpoint(), which returns the value. */
    public function proceed(mixed $value = null): static
    {
        $this->channel->send($value);
        return $this;
    }

    abstract public function kill(): void;

    /** All that it has printed. */
    abstract protected function output(): string;

    protected function expectSilence(): void
    {
        if (($output = $this->output()) !== '') {
            $this->ended = true;
            throw new \RuntimeException("A worker printed:\n$output");
        }
    }
}
