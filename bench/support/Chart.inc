<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The median ratios as an SVG bar chart. */
final class Chart
{
    private const COLOURS = ['Memcached' => '#1f6feb', 'userland' => '#d97706'];
    private const WIDTH = 920;
    private const LEFT = 230;
    private const UNIT = 440;
    private const TOP = 56;
    private const ROW = 40;
    private const BAR = 14;

    /** @param array<string, Race> $races */
    public static function svg(array $races): string
    {
        [$width, $height] = [self::WIDTH, self::TOP + self::ROW * count($races) + 20];
        $even = self::LEFT + self::UNIT;
        $parts = [
            "<rect width='$width' height='$height' fill='#fff'/>",
            self::text(10, 22, "mcproxy's time as a share of the other client's (shorter is faster)"),
            sprintf("<path d='M$even %d V%d' stroke='#999' stroke-dasharray='4'/>", self::TOP - 6, $height - 22),
            self::text($even, $height - 8, 'same speed', 'middle'),
        ];
        foreach (array_keys(self::COLOURS) as $index => $other) {
            $parts[] = self::bar(self::LEFT + 170 * $index, 32, self::BAR, $other, "against $other");
        }
        foreach (array_keys($races) as $row => $work) {
            $top = self::TOP + self::ROW * $row;
            $parts[] = self::text(self::LEFT - 8, $top + 19, $work, 'end');
            foreach (array_keys(self::COLOURS) as $index => $other) {
                $ratio = $races[$work]->ratio($other)[1];
                $label = sprintf($ratio < 0.1 ? '%.3f' : '%.2f', $ratio);
                $parts[] = self::bar(self::LEFT, $top + (self::BAR + 1) * $index, $ratio * self::UNIT, $other, $label);
            }
        }
        return "<svg xmlns='http://www.w3.org/2000/svg' width='$width' height='$height' font-family='sans-serif'"
            . " font-size='13'>\n" . implode("\n", $parts) . "\n</svg>\n";
    }

    private static function bar(int $x, int $y, float $width, string $other, string $label): string
    {
        $colour = self::COLOURS[$other];
        return sprintf("<rect x='$x' y='$y' width='%.1f' height='%d' fill='$colour'/>", $width, self::BAR)
            . self::text((int) ($x + $width) + 5, $y + 12, $label);
    }

    private static function text(int $x, int $y, string $text, string $anchor = 'start'): string
    {
        return "<text x='$x' y='$y' text-anchor='$anchor'>" . htmlspecialchars($text) . '</text>';
    }
}
