<?php

/** WordPress on the unchanged wp-memcached drop-in, with misses guarded and not. It fails if a page differs. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\ErrorLog;

require __DIR__ . '/support/bootstrap.inc';

const CROWD = 16;
const ROUNDS = 8;
const LEARNING_ROUNDS = 2;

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
function play(MariaDb $database, WordPress $site, array $posts): array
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
        'Warm pages: leases' => meanCost($site, static fn () => $site->memcached->client()->stats()['cmd_set'], $warm, $pages),
    ];
    $site->memcached->stop();
    $site->page($posts[0]);
    $before = $queries();
    $pages[] = $site->page($posts[0]);
    return [$figures + ['The server is dead: queries of a warm page' => $queries() - $before], $pages];
}

ErrorLog::capture();
$database = MariaDb::start();
$posts = array_values(preg_grep('~^/post-~', WordPress::install($database)));
$settings = ['Unguarded' => []];
foreach (['20ms', '1ms'] as $threshold) {
    $settings["Guarded, $threshold"] = ['mcproxy.guard_misses' => $threshold, 'mcproxy.outage_gets' => 1];
}
$results = array_map(static fn (array $ini): array => play(
    $database,
    new WordPress($database, WordPress::dropIn(), 'mcproxy', $ini, null, hosts: 2),
    $posts,
), $settings);

$rows = [['Event', ...array_keys($settings)]];
foreach (array_keys($results['Unguarded'][0]) as $event) {
    $rows[] = [$event, ...array_map(static fn (array $result) => sprintf('%.1f', $result[0][$event]), array_values($results))];
}
printf("%d requests at once, on two hosts\n\n", CROWD);
printTable($rows);

$areSame = count(array_unique(array_column($results, 1), SORT_REGULAR)) === 1;
echo $areSame ? "\nEvery page was the same.\n" : "\nPages differ.\n";
exit($areSame ? 0 : 1);
