<?php

declare(strict_types=1);

require_once __DIR__ . '/../autoload.inc';

/** A logger that keeps its warnings. */
final class Lines extends Psr\Log\AbstractLogger
{
    private array $lines = [];

    public function log($level, $message, array $context = []): void
    {
        if ($level === 'warning') {
            $this->lines[] = preg_replace_callback('/{(\w+)}/', fn (array $name) => $context[$name[1]], $message);
        }
    }

    /** Those since the last call. */
    public function take(): array
    {
        return array_splice($this->lines, 0);
    }
}
