<?php

/** What the extension costs a worker in memory, and a request that never uses it in instructions. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Fpm, Memcached, Php, Sandbox};

require __DIR__ . '/support/bootstrap.inc';

const REQUESTS = 200;

/** The kilobytes that only an FPM worker holds, after some requests. Without MC it does the same with its values. */
function workerMemory(Php $php): int
{
    $fpm = Fpm::start(php: $php)->page('use.php', sprintf(<<<'PHP'
        require %s;
        foreach ([McProxy\Bench\Data::small(), McProxy\Bench\Data::rows(), McProxy\Bench\Data::html()] as $value) {
            $copy = class_exists('MC') && MC::set('key', $value) ? MC::get('key') : unserialize(serialize($value));
            $copy === $value ?: throw new LogicException('Wrong value');
        }
        echo class_exists('MC') ? MC::stats()['request']['hits'] : 3, ' ', getmypid();
        PHP, var_export(__DIR__ . '/support/Data.inc', true)));

    for ($request = 0; $request < 20; $request++) {
        [$hits, $pid] = explode(' ', $fpm->get('/use.php')->body);
        $hits === '3' ?: throw new \RuntimeException('The page missed the cache');
    }
    preg_match('/^Private_Dirty: +(\d+)/m', file_get_contents("/proc/$pid/smaps_rollup"), $match);
    return (int) $match[1];
}

function perRequest(Php $php, string $script): int
{
    $count = static fn (int $requests): int
        => instructions(...$php->command(PHP_BINARY), ...['--repeat', (string) $requests, $script]);
    return intdiv($count(1 + REQUESTS) - $count(1), REQUESTS);
}

$server = Memcached::start()->use();
$empty = Sandbox::file('empty.php', '<?php');
$classes = Sandbox::file('classes.php', '<?php ' . implode(array_map(
    static fn (int $number): string => "class Model$number { function twice(\$x) { return 2 * \$x; } }\n",
    range(1, 100),
)));

$measures = [
    "A worker's private memory after use, KB" => workerMemory(...),
    'Instructions in an empty request' => static fn (Php $php): int => perRequest($php, $empty),
    'Instructions in one that compiles 100 classes' => static fn (Php $php): int => perRequest($php, $classes),
];
$rows = [['Measure', 'Without mcproxy', 'With', 'Added']];
foreach ($measures as $title => $measure) {
    [$without, $with] = [$measure(new Php([])), $measure(new Php())];
    $rows[] = [$title, (string) $without, (string) $with, (string) ($with - $without)];
}
printTable($rows);
