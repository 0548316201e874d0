<?php

/** mcproxy's time against other clients': single calls in one process, then a page under nginx and PHP-FPM. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Worker};

require __DIR__ . '/support/bootstrap.inc';

const OTHERS = ['Memcached', 'userland', 'bare socket'];
const PAGE_WORKERS = 4;
const PAGE_ROUNDS = 31;

/** @return array<string, Race> */
function raceCalls(): array
{
    // With one thread, no client's connection is luckier than another's.
    $server = Memcached::start('-t', '1')->use();
    $worker = new Worker(phpWithAllClients());
    $works = $worker->run(<<<'PHP'
        require $bootstrap;
        define('MEMCACHE_HOST', $host);
        define('MEMCACHE_PORT', $port);
        return array_keys($GLOBALS['calls'] = McProxy\Bench\Workloads::all());
        PHP, ['bootstrap' => __DIR__ . '/support/bootstrap.inc', 'host' => $server->host, 'port' => $server->port]);

    return array_combine($works, array_map(static fn (string $work): Race => $worker->run(<<<'PHP'
        McProxy\Bench\Workloads::configure($work);
        return McProxy\Bench\Race::ofCalls($GLOBALS['calls'][$work]);
        PHP, ['work' => $work]), $works));
}

function racePages(): Race
{
    $site = new Site(Memcached::start(), PAGE_WORKERS);
    $turns = [];
    foreach (['mcproxy', 'Memcached', 'userland'] as $client) {
        $site->visit("/five-gets.php?client=$client&fill");
        $turns[$client] = static function () use ($site, $client): float {
            $load = $site->load("/five-gets.php?client=$client", 1);
            return $load['seconds'] / $load['requests'];
        };
    }
    return Race::of($turns, PAGE_ROUNDS);
}

/** @param ?array{float, float, float} $ratio */
function cell(?array $ratio): string
{
    $number = $ratio && $ratio[1] < 0.1 ? '%.3f' : '%.2f';
    return $ratio ? sprintf("$number ($number-$number)", $ratio[1], $ratio[0], $ratio[2]) : '';
}

shareOneCpu();
$races = raceCalls() + ['page of five gets' => racePages()];

echo "mcproxy's time as a share of each other client's: the median round, and the quartiles.\n\n";
$rows = [['Work', 'mcproxy, us', ...OTHERS]];
foreach ($races as $work => $race) {
    $ratios = array_map(cell(...), array_map($race->ratio(...), OTHERS));
    $rows[] = [$work, sprintf('%.1f', $race->median('mcproxy') * 1e6), ...$ratios];
}
printTable($rows);
