<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** A table as an SVG, with bars in each column. */
final class Chart
{
    private const LEFT = 300;
    private const COLUMN = 240;
    private const LONGEST_BAR = 180;
    private const TOP = 62;
    private const ROW = 26;

    /** @param list<list<string>> $rows the first is the heading, and each begins with its name */
    public static function svg(string $title, array $rows): string
    {
        $heading = array_shift($rows);
        $width = self::LEFT + self::COLUMN * (count($heading) - 1);
        $height = self::TOP + self::ROW * count($rows) + 6;
        $parts = ["<rect width='$width' height='$height' fill='#fff'/>", self::text(10, 22, $title)];

        foreach ($rows as $number => $row) {
            $parts[] = self::text(self::LEFT - 10, self::TOP + self::ROW * $number + 13, $row[0], 'end');
        }
        foreach (range(1, count($heading) - 1) as $column) {
            $left = self::LEFT + self::COLUMN * ($column - 1);
            $cells = array_column($rows, $column);
            $parts[] = self::text($left, self::TOP - 10, $heading[$column]);
            foreach ($cells as $number => $cell) {
                $length = max(1, (int) round(self::LONGEST_BAR * $cell / max($cells)));
                $top = self::TOP + self::ROW * $number;
                $parts[] = "<rect x='$left' y='$top' width='$length' height='17' fill='#1f6feb'/>";
                $parts[] = self::text($left + $length + 5, $top + 13, $cell);
            }
        }
        return "<svg xmlns='http://www.w3.org/2000/svg' width='$width' height='$height' font-family='sans-serif'"
            . " font-size='13'>\n" . implode("\n", $parts) . "\n</svg>\n";
    }

    private static function text(int $x, int $y, string $text, string $anchor = 'start'): string
    {
        return "<text x='$x' y='$y' text-anchor='$anchor'>" . htmlspecialchars($text) . '</text>';
    }
}
