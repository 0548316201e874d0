<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** The writes that aim at one key, tag or class, in the order of their starts. */
final class Timeline
{
    /** @var list<Call> */
    private array $writes = [];
    /** @var list<float> */
    private array $starts = [];
    /** @var list<float> for each write, the furthest reach of it and those before it */
    private array $reaches = [];

    public function append(Call $write): void
    {
        $this->writes[] = $write;
        $this->starts[] = $write->start;
        $this->reaches[] = max(Allowances::reach($write), end($this->reaches) ?: 0.0);
    }

    /** @return iterable<Call> */
    public function begunBetween(float $from, float $to): iterable
    {
        return $this->from(self::firstAbove($this->starts, $from), $to);
    }

    /** @return iterable<Call> the latest first */
    public function begunBefore(float $moment): iterable
    {
        for ($i = self::firstAbove($this->starts, $moment) - 1; $i >= 0; $i--) {
            yield $this->writes[$i];
        }
    }

    /** @return iterable<Call> those that may take effect between the two moments */
    public function reaching(float $from, float $to): iterable
    {
        foreach ($this->from(self::firstAbove($this->reaches, $from), $to) as $write) {
            if (Allowances::reach($write) > $from) {
                yield $write;
            }
        }
    }

    private function from(int $first, float $lastStart): iterable
    {
        for ($i = $first; ($this->starts[$i] ?? INF) < $lastStart; $i++) {
            yield $this->writes[$i];
        }
    }

    /** @param list<float> $moments in ascending order */
    public static function firstAbove(array $moments, float $moment): int
    {
        for ($low = 0, $high = count($moments); $low < $high;) {
            $middle = ($low + $high) >> 1;
            $moments[$middle] > $moment ? $high = $middle : $low = $middle + 1;
        }
        return $low;
    }
}
