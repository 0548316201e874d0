<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

/** How a builder ends, if it is not killed first. */
enum Ending
{
    case Returns;
    case Throws;
    case Exits;
    case Overflows;
}

/** The troubles of one seed, and all its chance. Each seed has only a few, so that those come thick and fast. */
final class Weather
{
    public const LEASE = 0.2;

    /** Seconds by which two clocks may differ. */
    public readonly float $skew;
    /** @var list<string> */
    public readonly array $keys;
    /** @var array<string, float> the chance of each trouble */
    private array $chances = [];
    /** @var list<?int> */
    private array $staleBounds;
    private bool $stretches;

    /** @param ?array<string, float> $only these chances and no other trouble, instead of the seed's own */
    public function __construct(private int $seed, ?array $only = null)
    {
        mt_srand($seed);
        $levels = [
            'expire' => [0, 0.1, 0.5], 'delete' => [0, 0, 0.05, 0.4], 'set' => [0, 0.04], 'get' => [0, 0.2],
            'eviction' => [0, 0, 0.05], 'throw' => [0, 0, 0.2, 0.8], 'exit' => [0, 0, 0.1],
            'overflow' => [0, 0, 0, 0.4], 'omission' => [0, 0.2], 'slow' => [0, 0.25], 'kill' => [0, 0, 0.2],
            'options' => [0, 0.25],
        ];
        $this->chances = $only ? $only + array_map(min(...), $levels) : array_map($this->pick(...), $levels);
        $this->skew = $only ? 0 : $this->pick([0, 0, 0, 0.1, 5]);
        $this->keys = $this->pick([['key:a'], ['key:a', 'key:b']]);
        $this->staleBounds = $this->pick([[null], [null], [0], [1], [null, 0, 1]]);
        $this->stretches = $this->pick([false, false, true]);
    }

    public function __toString(): string
    {
        $facts = ['skew' => $this->skew, 'stale' => $this->staleBounds, 'stretches' => $this->stretches];
        return "Seed $this->seed: " . json_encode(array_filter($this->chances + $facts));
    }

    public function brings(string $trouble, float $scale = 1): bool
    {
        return mt_rand() / mt_getrandmax() < $this->chances[$trouble] * $scale;
    }

    public function pick(array $choices): mixed
    {
        return $choices[mt_rand(0, count($choices) - 1)];
    }

    /** Microseconds, between two times in seconds. */
    public function span(float $least, float $most): int
    {
        return mt_rand((int) ($least * 1e6), (int) ($most * 1e6));
    }

    /** Now and then a request is held up for long enough that others get a whole call in before it. */
    public function latency(): int
    {
        return $this->span(0.0001, mt_rand(0, 15) ? 0.003 : 0.04);
    }

    /** @param bool $editor makes most of the changes, which so go on while all the others wait */
    public function role(bool $editor): Role
    {
        $scale = $editor ? 2.5 : 0.25;
        return match (true) {
            $this->brings('delete', $scale) => Role::Delete,
            $this->brings('expire', $scale) => Role::Expire,
            $this->brings('set') => Role::Set,
            $this->brings('get') => Role::Get,
            default => Role::Remember,
        };
    }

    /** Named arguments for remember(). */
    public function options(): array
    {
        return [
            'timeout' => $this->pick([1, 1, 2]),
            'stale' => $this->pick($this->staleBounds),
            'lease' => $this->stretches ? null : self::LEASE,
            'wait' => $this->brings('options') ? $this->pick([0.0, 0.1]) : null,
            'staleIfError' => $this->brings('options'),
            'early' => $this->brings('options') ? 3.0 : 0.0,
        ];
    }

    public function buildTime(): int
    {
        [$least, $most] = $this->brings('slow') ? [1, 4] : [0.05, 0.75];
        return $this->span($least * self::LEASE, $most * self::LEASE);
    }

    public function ending(): Ending
    {
        return match (true) {
            $this->brings('throw') => Ending::Throws,
            $this->brings('exit') => Ending::Exits,
            $this->brings('overflow') => Ending::Overflows,
            default => Ending::Returns,
        };
    }
}
