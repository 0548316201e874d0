<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The values that are stored. They are seeded, so every run has the same. */
final class Data
{
    private const VOCABULARY = 5000;

    public static function small(): string
    {
        return str_pad('value', 100, '.');
    }

    /** @return list<array<string, scalar>> as from a database */
    public static function rows(): array
    {
        mt_srand(1);
        return array_map(static fn (int $id): array => [
            'id' => $id,
            'name' => self::words(2),
            'title' => self::words(6),
            'price' => mt_rand(100, 99999) / 100,
            'in_stock' => (bool) mt_rand(0, 1),
        ], range(1001, 1050));
    }

    /** 100 KB of a listing page: repeated markup round text, numbers and links that do not repeat. */
    public static function html(): string
    {
        mt_srand(2);
        for ($html = ''; strlen($html) < 100000;) {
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
        return substr($html, 0, 100000);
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
