<?php

/** What the extension costs a worker in memory, and a request that never uses it in instructions. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Fpm, Memcached, Php, Sandbox};

require __DIR__ . '/support/bootstrap.inc';

const REQUESTS = 200;

/** The process id of an FPM worker after some requests. Without MC it does the same with its values. */
function usedWorker(Php $php): int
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
    return (int) $pid;
}

/** The same for one whose requests use no cache. */
function idleWorker(Php $php): int
{
    return (int) Fpm::start(php: $php)->page('idle.php', 'echo getmypid();')->get('/idle.php')->body;
}

function processFigure(int $pid, string $file, string $name): int
{
    preg_match("/^$name:\s+(\d+)/m", file_get_contents("/proc/$pid/$file"), $match)
        ?: throw new \RuntimeException("/proc/$pid/$file has no $name");
    return (int) $match[1];
}

/** The kilobytes that only this worker holds. */
function privateMemory(int $worker): int
{
    return processFigure($worker, 'smaps_rollup', 'Private_Dirty');
}

/** The kilobytes of shared memory that a worker and its master have touched. */
function sharedMemory(int $worker): int
{
    $master = processFigure($worker, 'status', 'PPid');
    return processFigure($worker, 'status', 'RssShmem') + processFigure($master, 'status', 'RssShmem');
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
    "A worker's private memory after use, KB" => static fn (Php $php): int => privateMemory(usedWorker($php)),
    'Shared memory before use, KB' => static fn (Php $php): int => sharedMemory(idleWorker($php)),
    'Shared memory after use, KB' => static fn (Php $php): int => sharedMemory(usedWorker($php)),
    'Instructions in an empty request' => static fn (Php $php): int => perRequest($php, $empty),
    'Instructions in one that compiles 100 classes' => static fn (Php $php): int => perRequest($php, $classes),
];
$rows = [['Measure', 'Without mcproxy', 'With', 'Added']];
foreach ($measures as $title => $measure) {
    [$without, $with] = [$measure(new Php([])), $measure(new Php())];
    $rows[] = [$title, (string) $without, (string) $with, (string) ($with - $without)];
}
printTable($rows);
