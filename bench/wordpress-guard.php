<?php

/**
 * WordPress on the unchanged wp-memcached drop-in, with the guard off and on.
 * It fails if a page differs, or if a warm page waits.
 */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\ErrorLog;

require __DIR__ . '/support/bootstrap.inc';

const CROWD = 16;
const ROUNDS = 6;
const LEARNING_ROUNDS = 2;
/** With no delay, a small machine runs few of the requests at once. */
const QUERY_DELAYS = [0, 20];
const WARM_WAITS = 'Warm pages: waits';

/** @return float the mean over the rounds of what a crowd's visit adds to a count, after an event */
function meanCost(WordPress $site, \Closure $count, \Closure $event, array &$pages): float
{
    $sum = 0;
    foreach (range(1 - LEARNING_ROUNDS, ROUNDS) as $round) {
        $url = $event($round + LEARNING_ROUNDS);
        $before = $count();
        $pages[] = array_unique($site->crowd($url, CROWD));
        $sum += $round > 0 ? $count() - $before : 0;
    }
    return $sum / ROUNDS;
}

/** @return array{array<string, float>, list<list<string>>} the figures, and the distinct pages of each crowd */
function play(MariaDb $database, WordPress $site, array $posts, bool $withOutage): array
{
    $pages = [];
    $queries = $database->selects(...);
    $warm = static function (int $round) use ($site, $posts): string {
        $site->crowd($posts[$round], CROWD);
        return $posts[$round];
    };
    $figures = [
        'A slow transient expires: builds' => meanCost($site, $database->sleeps(...), static function () use ($site) {
            $site->page('/report.php?expire');
            return '/report.php';
        }, $pages),
        'A post is edited: queries' => meanCost($site, $queries, static function (int $round) use ($site, $warm) {
            $site->change('edit', $url = $warm($round), 'Edited');
            return $url;
        }, $pages),
        'The cache is flushed: queries' => meanCost($site, $queries, static function (int $round) use ($site, $posts) {
            $site->memcached->client()->request("flush_all\r\n");
            // Requests that race to choose the drop-in's new prefix would each use keys of their own.
            $site->page('/report.php?expire');
            return $posts[$round];
        }, $pages),
        'Warm pages: leases'
            => meanCost($site, static fn () => $site->memcached->client()->stats()['cmd_set'], $warm, $pages),
        WARM_WAITS => meanCost($site, $site->waits(...), $warm, $pages),
    ];
    if (!$withOutage) {
        return [$figures, $pages];
    }
    $expected = $site->page($posts[0]);
    $site->memcached->stop();
    $site->page($posts[0]);
    $before = $queries();
    if ($site->page($posts[0]) !== $expected) {
        throw new \RuntimeException('The page differs in an outage');
    }
    return [$figures + ['The server is dead: queries of a warm page' => $queries() - $before], $pages];
}

ErrorLog::capture();
$database = MariaDb::start();
$posts = array_values(preg_grep('~^/post-~', WordPress::install($database)));
$settings = [
    'Unguarded' => ['mcproxy.guard_misses' => '0'],
    'Guarded, by default' => ['mcproxy.outage_gets' => 1],
    'Guarded, 1ms' => ['mcproxy.guard_misses' => '1ms', 'mcproxy.outage_gets' => 1],
];
$pages = [];
$warmWaits = 0;
foreach (QUERY_DELAYS as $milliseconds) {
    $results = [];
    foreach ($settings as $ini) {
        $ini += ['bench.query_delay' => 1000 * $milliseconds];
        $site = new WordPress($database, WordPress::dropIn(), 'mcproxy', $ini, null, hosts: 2);
        [$results[], $pages[]] = play($database, $site, $posts, withOutage: $milliseconds === 0);
    }
    $warmWaits += array_sum(array_column($results, WARM_WAITS));
    $rows = [['Event', ...array_keys($settings)]];
    foreach (array_keys($results[0]) as $event) {
        $rows[] = [$event, ...array_map(static fn (array $figures) => sprintf('%.0f', $figures[$event]), $results)];
    }
    printf("%d requests at once on two hosts, with %d ms added to each query\n\n", CROWD, $milliseconds);
    printTable($rows);
    echo "\n";
}

$areSame = count(array_unique($pages, SORT_REGULAR)) === 1;
echo $areSame ? "Every page was the same.\n" : "Pages differ.\n";
echo $warmWaits > 0 ? "Warm pages waited.\n" : '';
exit($areSame && $warmWaits <= 0 ? 0 : 1);
