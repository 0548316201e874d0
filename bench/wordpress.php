<?php

/**
 * WordPress on Automattic's wp-memcached drop-in: pecl/memcache against mcproxy, with prefetching off and on.
 * It fails if a page differs between them, or if the time in cache calls misses its target against php-memcached.
 */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Memcached;

use function McProxy\Tests\now;

require __DIR__ . '/support/bootstrap.inc';

const DELAY = 0.0005;
const LEARNING_PASSES = 2;
const TIMED_PASSES = 5;
const URLS_PER_TIMED = 6;
const PAGES_PER_CHANGE = 20;
const CROWD = 16;
const EDITS = 20;
const CLIENTS = [
    'pecl/memcache' => ['memcache', []],
    'mcproxy' => ['mcproxy', []],
    'mcproxy, prefetching' => ['mcproxy', ['mcproxy.prefetch' => 1]],
];

/**
 * Asks each site for the page in turn, so that the machine's load falls on all alike.
 *
 * @param array<string, WordPress> $sites
 * @return array<string, float> each site's seconds
 */
function visit(array $sites, string $url, string $expected = ''): array
{
    $seconds = [];
    foreach ($sites as $name => $site) {
        $start = now();
        $page = $site->page($url);
        $seconds[$name] = now() - $start;
        if ($page !== ($first ??= $page) || !str_contains($page, $expected)) {
            $excerpt = substr($page, strspn($page ^ $first, "\0"), 200);
            throw new \RuntimeException("$url differs or lacks its change with $name: $excerpt");
        }
    }
    return $seconds;
}

/** @return list<array<string, float>> the seconds of each visit */
function browse(array $sites, array $urls, int $passes, bool $withChanges = false): array
{
    $posts = array_values(preg_grep('~^/post-~', $urls));
    $visits = [];
    while ($passes-- > 0) {
        shuffle($urls);
        foreach ($urls as $index => $url) {
            if ($withChanges && $index % PAGES_PER_CHANGE === 0) {
                $kind = intdiv($index, PAGES_PER_CHANGE) % 2 ? 'edit' : 'comment';
                $visits[] = change($sites, $kind, $posts[array_rand($posts)]);
            }
            $visits[] = visit($sites, $url);
        }
    }
    return $visits;
}

/** Changes a post, and visits it at once. */
function change(array $sites, string $kind, string $url): array
{
    $text = 'Change ' . mt_rand();
    foreach ($sites as $site) {
        $site->change($kind, $url, $text);
    }
    return visit($sites, $url, $text);
}

/** @return array{keys: int, bytes: int, cpu: float} */
function load(WordPress $site): array
{
    $stats = $site->memcached->client()->stats();
    return [
        'keys' => $stats['cmd_get'],
        'bytes' => $stats['bytes_written'],
        'cpu' => $stats['rusage_user'] + $stats['rusage_system'],
    ];
}

function measure(string $title, array $sites, callable $work): void
{
    $before = array_map(load(...), $sites);
    array_map(static fn (WordPress $site): ?int => $site->relay?->trips(), $sites);
    $visits = $work();
    $after = array_map(load(...), $sites);
    $perPage = static fn (string $name, string $count): float
        => ($after[$name][$count] - $before[$name][$count]) / count($visits);
    $time = static fn (string $name): string => sprintf('%.1f', quantile(array_column($visits, $name), 0.5) * 1e3);

    $rows = [['Client', 'Round trips', 'Keys', 'In vain', 'KB sent', 'Server CPU, ms', 'Page, ms', 'With 0.5 ms']];
    foreach (array_keys(CLIENTS) as $name) {
        $rows[] = [
            $name,
            sprintf('%.1f', $sites["$name, far"]->relay->trips() / count($visits)),
            sprintf('%.1f', $perPage($name, 'keys')),
            sprintf('%.1f', $perPage($name, 'keys') - $perPage('mcproxy', 'keys')),
            sprintf('%.0f', $perPage($name, 'bytes') / 1e3),
            sprintf('%.2f', $perPage($name, 'cpu') * 1e3),
            $time($name),
            $time("$name, far"),
        ];
    }
    printf("%s (%d pages)\n\n", $title, count($visits));
    printTable($rows);
    echo "\n";
}

/** The queries of a crowd that asks for a post just after it was edited, in the mean of some edits. */
function queriesAfterEdit(MariaDb $database, WordPress $site, array $urls): float
{
    $posts = array_slice(array_values(preg_grep('~^/post-~', $urls)), 0, EDITS);
    $queries = 0;
    foreach ($posts as $url) {
        array_map(static fn (): array => $site->crowd($url, CROWD), range(1, LEARNING_PASSES));
        $site->change('edit', $url, 'Edited');
        $queries -= $database->selects();
        $site->crowd($url, CROWD);
        $queries += $database->selects();
    }
    return $queries / EDITS;
}

function compareRoundTrips(MariaDb $database, string $dropIn, array $urls): void
{
    $sites = [];
    foreach (CLIENTS as $name => [$extension, $ini]) {
        $sites[$name] = new WordPress($database, $dropIn, $extension, $ini, null);
        $sites["$name, far"] = new WordPress($database, $dropIn, $extension, $ini, DELAY);
    }

    mt_srand(1);
    printf("%d URLs. Counts are means for a page, and page times are medians.\n\n", count($urls));
    browse($sites, $urls, 1);
    $learns = static fn (string $name): bool => str_contains($name, 'prefetching');
    browse(array_filter($sites, $learns, ARRAY_FILTER_USE_KEY), $urls, LEARNING_PASSES);
    measure('Warm', $sites, static fn (): array => browse($sites, $urls, 1));
    measure(
        'With a comment or an edit every ' . PAGES_PER_CHANGE . ' pages',
        $sites,
        static fn (): array => browse($sites, $urls, 1, withChanges: true),
    );
    echo "Every page was the same with every client.\n";
}

function compareStampedes(MariaDb $database, string $dropIn, array $urls): void
{
    printf("\nQueries of %d requests on two hosts, after an edit\n\n", CROWD);
    $rows = [['Client', 'Queries']];
    foreach (CLIENTS as $name => [$extension, $ini]) {
        $site = new WordPress($database, $dropIn, $extension, $ini, null, hosts: 2);
        $rows[] = [$name, sprintf('%.0f', queriesAfterEdit($database, $site, $urls))];
    }
    printTable($rows);
}

/** @return list<string> the targets that were missed */
function compareCacheTimes(MariaDb $database, string $dropIn, array $urls): array
{
    $clients = [];
    foreach (Client::TUNINGS as $tuning => $options) {
        $query = http_build_query($options + [Memcached::OPT_TCP_NODELAY => true]);
        $clients["php-memcached, tuned, $tuning"] = ['memcached', ['bench.peer_options' => $query]];
    }
    [$sites, $pages] = [[], []];
    foreach ($clients + CLIENTS as $name => [$extension, $ini]) {
        $site = new WordPress($database, $dropIn, $extension, $ini, null, isTimed: true);
        $sites[$name] = static function (string $url) use ($site, $name, &$pages): array {
            [$counts, $page] = $site->view($url);
            return $page === ($pages[$url] ??= $page) ? $counts : throw new \RuntimeException("$url differs on $name");
        };
    }
    $warm = new WarmPages($sites, array_column(array_chunk($urls, URLS_PER_TIMED), 0));
    $warm->browse(2 * (1 + LEARNING_PASSES));
    return $warm->compare(TIMED_PASSES, ['mcproxy' => 0.9, 'mcproxy, prefetching' => 0.4]);
}

$dropIn = WordPress::dropIn();
$database = MariaDb::start();
$urls = WordPress::install($database);
if (isChosen('round trips')) {
    compareRoundTrips($database, $dropIn, $urls);
}
if (isChosen('stampedes')) {
    compareStampedes($database, $dropIn, $urls);
}
shareOneCpu();
exit(isChosen('cache time') && compareCacheTimes($database, $dropIn, $urls) ? 1 : 0);
