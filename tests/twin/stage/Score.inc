<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** The outcomes of both sides, counted and compared. */
final class Score
{
    private const MOST_TRACES = 30;

    public int $replays = 0;
    /** Outcomes as Play::run() gives them, by class, seed and side. */
    private array $plays = [];

    public function add(array $outcomes, int $seed, string $class, string $side): void
    {
        $this->plays[$class][$seed][$side] = $outcomes;
        ksort($this->plays[$class]);
        ksort($this->plays);
    }

    /** @param ?string $when such as "in a pause"; by default, at any time */
    public function count(string $class, string $side, Harm $harm, ?string $when = null): int
    {
        $count = 0;
        foreach ($this->plays[$class] as $sides) {
            foreach ($sides[$side] as $outcome) {
                if ($when === null || $outcome['when'] === $when) {
                    $count += count(array_keys($outcome['harms'], $harm->value, true));
                }
            }
        }
        return $count;
    }

    /** @return list<string> the counts, summed over all seeds, in which ours is above its allowance */
    public function worse(): array
    {
        $worse = [];
        foreach (array_keys($this->plays) as $class) {
            foreach (Harm::of($class) as $harm) {
                if ($this->count($class, 'ours', $harm) > $harm->allowance($this->count($class, 'peer', $harm))) {
                    $worse[] = "$class's $harm->value";
                }
            }
        }
        return $worse;
    }

    public function tables(): string
    {
        $text = '';
        foreach ($this->plays as $class => $seeds) {
            $names = array_column(Harm::of($class), 'value');
            $text .= "\n" . self::row("$class, " . count($seeds) . ' seeds', $names);
            $text .= self::row('', array_fill(0, count(Harm::of($class)), 'peer   ours '));
            $outcomes = array_merge(...array_map(array_values(...), array_column($seeds, 'peer')));
            $whens = array_unique(array_column($outcomes, 'when'));
            rsort($whens);
            foreach ([...$whens, null] as $when) {
                $text .= self::row('  ' . ($when ?? 'in all'), array_map(function (Harm $harm) use ($class, $when) {
                    $peer = $this->count($class, 'peer', $harm, $when);
                    $ours = $this->count($class, 'ours', $harm, $when);
                    return sprintf('%d %6d%s', $peer, $ours, $ours > $harm->allowance($peer) ? '!' : ' ');
                }, Harm::of($class)));
            }
        }
        return "$text\nPlayed again, for missing their times: $this->replays\n";
    }

    /** For each class, the seeds in which a workload fared worse on ours, and both sides' calls in the first few. */
    public function traces(): string
    {
        $text = '';
        foreach ($this->plays as $class => $seeds) {
            $traces = $worseSeeds = [];
            foreach ($seeds as $seed => $sides) {
                foreach ($sides['ours'] as $key => $ours) {
                    if (self::faredWorse($ours['harms'], $sides['peer'][$key]['harms'])) {
                        $worseSeeds[$seed] = $seed;
                        $traces[] = "\n$class, seed $seed, $key: {$ours['story']}\n"
                            . self::trace('peer', $sides['peer'][$key]) . self::trace('ours', $ours);
                    }
                }
            }
            if ($traces) {
                $text .= implode(array_slice($traces, 0, self::MOST_TRACES));
                $text .= "\n$class: " . count($traces) . ' workloads fared worse, in seeds ';
                $text .= implode(' ', $worseSeeds) . "\n";
            }
        }
        return $text;
    }

    private static function faredWorse(array $ours, array $peer): bool
    {
        foreach (array_count_values($ours) as $harm => $count) {
            if ($count > Harm::from($harm)->allowance(count(array_keys($peer, $harm, true)))) {
                return true;
            }
        }
        return false;
    }

    private static function trace(string $side, array $outcome): string
    {
        $harms = implode(', ', $outcome['harms']) ?: 'no harm';
        return "  $side: $harms\n    " . implode("\n    ", $outcome['trace']) . "\n";
    }

    private static function row(string $label, array $cells): string
    {
        return rtrim(vsprintf('%-30s' . str_repeat('%21s', count($cells)), [$label, ...$cells])) . "\n";
    }
}
