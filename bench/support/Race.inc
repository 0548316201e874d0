<?php

declare(strict_types=1);

namespace McProxy\Bench;

use function McProxy\Tests\now;

/** Clients take turns in short rounds, so that whatever else the machine does falls on all of them alike. */
final class Race
{
    private const ROUNDS = 101;
    private const TURN = 0.01;

    /** @param array<string, list<float>> $times seconds per call, by client and round */
    private function __construct(private array $times)
    {
    }

    /** @param array<string, \Closure(): float> $turns each gives seconds per call */
    public static function of(array $turns, int $rounds): self
    {
        $times = [];
        $clients = array_keys($turns);
        for ($round = 0; $round < $rounds; $round++) {
            shuffle($clients);
            foreach ($clients as $client) {
                $times[$client][] = $turns[$client]();
            }
        }
        return new self($times);
    }

    /** @param array<string, \Closure(): mixed> $calls */
    public static function ofCalls(array $calls, int $rounds = self::ROUNDS): self
    {
        $turn = static function (\Closure $call): \Closure {
            $count = (int) ceil(self::TURN / self::time($call, 50));
            return static fn (): float => self::time($call, $count);
        };
        return self::of(array_map($turn, $calls), $rounds);
    }

    /** @return ?array{float, float, float} mcproxy's time over the other's, round by round: the three quartiles */
    public function ratio(string $other): ?array
    {
        if (!isset($this->times[$other])) {
            return null;
        }
        $ratios = array_map(fdiv(...), $this->times['mcproxy'], $this->times[$other]);
        return [quantile($ratios, 0.25), quantile($ratios, 0.5), quantile($ratios, 0.75)];
    }

    public function fastestOther(): string
    {
        $others = array_diff(array_keys($this->times), ['mcproxy']);
        $medians = array_map($this->median(...), array_combine($others, $others));
        return array_search(min($medians), $medians, true);
    }

    public function median(string $client): float
    {
        return quantile($this->times[$client], 0.5);
    }

    private static function time(\Closure $call, int $count): float
    {
        $start = now();
        for ($done = 0; $done < $count; $done++) {
            $answer = $call();
        }
        $seconds = now() - $start;
        return $answer ? $seconds / $count : throw new \RuntimeException('A call failed');
    }
}
