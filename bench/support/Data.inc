<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The values that are stored. They are seeded, so every run has the same. */
final class Data
{
    private const VOCABULARY = 5000;

    /**
     * Different values of one size and kind, to take turns: a CPU's branch predictor would learn a single one.
     *
     * @param string $name "an int", or such as "10 KB of rows". An array's size is that of serialize().
     * @return list<mixed>
     */
    public static function values(string $name, ?int $count = null): array
    {
        static $made = [];
        [$number, $unit, $kind] = sscanf($name, '%d %s of %[^.]');
        $bytes = $number * (['KB' => 1000, 'MB' => 1_000_000][$unit] ?? 1);
        $count ??= $bytes < 100_000 ? 16 : ($bytes < 1_000_000 ? 4 : 2);

        return $made["$count x $name"] ??= array_map(static function (int $seed) use ($kind, $bytes): mixed {
            mt_srand($seed);
            return match ($kind) {
                null => mt_rand(),
                'HTML' => self::html($bytes, $seed),
                'rows' => self::rows($bytes, $seed),
                'objects' => array_map(static fn (array $row): object => (object) $row, self::rows($bytes, $seed)),
                'random bytes' => pack('v*', ...array_map(static fn () => mt_rand(0, 0xffff), range(1, $bytes / 2))),
            };
        }, range(1, $count));
    }

    public static function small(): string
    {
        return str_pad('value', 100, '.');
    }

    /** @return list<array<string, scalar>> as from a database */
    public static function rows(int $bytes = 7500, int $seed = 1): array
    {
        mt_srand($seed);
        for ($rows = []; $bytes > 0; $bytes -= strlen(serialize(end($rows)))) {
            $rows[] = [
                'id' => 1001 + count($rows),
                'name' => self::words(2),
                'title' => self::words(6),
                'price' => mt_rand(100, 99999) / 100,
                'in_stock' => (bool) mt_rand(0, 1),
            ];
        }
        return $rows;
    }

    /** A listing page: repeated markup round text, numbers and links that do not repeat. */
    public static function html(int $bytes = 100_000, int $seed = 2): string
    {
        mt_srand($seed);
        for ($html = ''; strlen($html) < $bytes;) {
            $html .= sprintf(
                "<article class=\"card card-%d\" id=\"item-%d\">\n  <h2><a href=\"/items/%x/%s\">%s</a></h2>\n"
                    . "  <p class=\"summary\">%s</p>\n  <footer><time datetime=\"%s\">%d comments</time></footer>\n"
                    . "</article>\n",
                mt_rand(1, 4),
                mt_rand(1, 999999),
                mt_rand(),
                strtr(self::words(3), ' ', '-'),
                self::words(mt_rand(3, 8)),
                self::words(mt_rand(10, 40)),
                gmdate('c', mt_rand(1_600_000_000, 1_700_000_000)),
                mt_rand(0, 300),
            );
        }
        return substr($html, 0, $bytes);
    }

    /** Made-up words, of which a few are common and most are rare, as in a language. */
    private static function words(int $count): string
    {
        $word = static function (): string {
            $rank = (int) (self::VOCABULARY ** (mt_rand() / mt_getrandmax()));
            $letters = substr(md5((string) $rank), 0, 2 + strlen((string) $rank) + $rank % 4);
            return strtr($letters, '0123456789', 'inorstulmp');
        };
        return implode(' ', array_map($word, range(1, $count)));
    }
}
