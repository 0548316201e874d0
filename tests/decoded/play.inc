<?php

declare(strict_types=1);

namespace McProxy\Tests\Decoded;

use McProxy\Cache;
use McProxy\Tests\Plain;

require_once __DIR__ . '/../support/Plain.inc';
// Serializable is deprecated.
@require_once __DIR__ . '/values.inc';

/**
 * Reads random values again and again, and compares each read and its use with those of unserialize().
 *
 * @param bool $stores false if an earlier request has stored the seed's values
 * @return string any differences, and whether there were copies of each kind
 */
function play(int $seed, string $prefix, bool $stores = true): string
{
    $report = '';
    $copies = [4 => 0, 11 => 0, 15 => 0];
    $hits = static fn () => Cache::stats()['request']['decoded_hits'];

    mt_srand($seed);
    foreach (Plain::CLASSES as $class) {
        $cache = new Plain($class);
        foreach ([4, 4, 11, 11, 11, 11, 15, 15] as $number => $kinds) {
            // The padding decides whether the value is compressed.
            $value = [value(3, $kinds), value(3, $kinds), str_repeat('padding ', $number % 2 ? 10 : 3000)];
            $bytes = serialize($value);
            $stores && $cache->set("$prefix:$class:$number", $value);
            unset($value);

            $before = $hits();
            foreach (range(1, 6) as $read) {
                $use = mt_rand(0, 11);
                $try = static fn (callable $decode) => Events::of(static function () use ($decode, $use) {
                    $value = $decode();
                    return [serialize($value), print_r(handle($value, $use), true), print_r($value, true)];
                });
                if ($try(fn () => $cache->get("$prefix:$class:$number")) !== $try(fn () => unserialize($bytes))) {
                    $report .= "seed $seed, $class, value $number, read $read, use $use differs\n";
                }
            }
            $copies[$kinds] += $hits() - $before;
        }
    }
    return $report . ($copies[4] && $copies[11] ? 'same, from copies' : 'no copies');
}
