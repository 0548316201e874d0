<?php

/**
 * Debian's MediaWiki on php-memcached and on mcproxy: stampedes on one heavy page, and warm pages' time in cache calls.
 * It fails if a crowd parses the page more than twice on mcproxy, if a warm page waits or misses its target, if a
 * page differs, or if the status page's account of an edit is wrong.
 */

declare(strict_types=1);

namespace McProxy\Bench;

require __DIR__ . '/support/bootstrap.inc';

const CROWD = 16;
const MOST_PARSES = 2;
/** The peer's rounds are slow, and all alike. */
const ROUNDS = ['memcached' => 1, 'mcproxy' => 5];
const WARM = 'None: the page is warm';
/** This has no target, since the guard knows an outdated hit only at a site where it has seen a build. */
const UNLEARNED = 'PHP is restarted, and the template edited';
/** For so many seconds after it first uses a check key, MediaWiki rewrites in each request what depends on it. */
const HOLD_OFF = 12;
const LEARNING_PASSES = 5;
const TIMED_PASSES = 21;
const TUNED = ['serializer' => 'igbinary', 'persistent' => true, 'allow_tcp_nagle_delay' => false];
const BINARY = ['use_binary_protocol' => true];
const UNCOMPRESSED = ['compress_threshold' => 1 << 30];
/** Each has its extension, its settings and MediaWiki's parameters for it. */
const TUNED_PEERS = [
    'php-memcached, tuned' => ['memcached', [], TUNED],
    'php-memcached, tuned, binary' => ['memcached', [], TUNED + BINARY],
    'php-memcached, tuned, uncompressed' => ['memcached', [], TUNED + UNCOMPRESSED],
    'php-memcached, tuned, binary, uncompressed' => ['memcached', [], TUNED + BINARY + UNCOMPRESSED],
];
const UNTUNED = [
    'php-memcached' => ['memcached', [], []],
    'mcproxy' => ['mcproxy', [], []],
    'mcproxy, prefetching' => ['mcproxy', ['mcproxy.prefetch' => 1], []],
];

/** @var array<string, array<string, true>> by title, the hash of every page that any client gave */
$pages = [];

/** @return array<string, int> the sums of the requests' counts */
function view(MediaWiki $wiki, string $title, int $requests = 1): array
{
    [$counts, $hashes] = $wiki->view($title, $requests);
    $GLOBALS['pages'][$title] = array_fill_keys($hashes, true) + ($GLOBALS['pages'][$title] ?? []);
    return $counts;
}

/** @return array<string, list<array<string, int>>> by event, the counts of each round's crowd */
function stampedes(MediaWiki $wiki, int $rounds): array
{
    $after = static fn (int $rounds, \Closure $event): array => array_map(static function () use ($wiki, $event) {
        $event();
        return view($wiki, MediaWiki::HEAVY, CROWD);
    }, range(1, $rounds));

    return [
        'PHP is restarted, and the cache flushed' => $after($rounds, static function () use ($wiki): void {
            $wiki->restartPhp();
            $wiki->flush();
        }),
        'The cache is flushed' => $after($rounds, $wiki->flush(...)),
        WARM => $after($rounds, static fn (): array => view($wiki, MediaWiki::HEAVY)),
        'Its template is edited' => $after($rounds, $wiki->editTemplate(...)),
        UNLEARNED => $after(1, static function () use ($wiki): void {
            $wiki->restartPhp();
            view($wiki, MediaWiki::HEAVY);
            view($wiki, MediaWiki::HEAVY);
            $wiki->editTemplate();
        }),
    ];
}

/** @return list<string> the targets that were missed */
function compareStampedes(string $original): array
{
    $results = [];
    foreach (ROUNDS as $client => $rounds) {
        $results[$client] = stampedes($wiki = new MediaWiki($original, $client, workers: CROWD), $rounds);
        $wiki->stopPhp();
    }

    $failures = [];
    $rows = [['Event', 'Parses, php-memcached', 'Parses, mcproxy', 'Waits', 'Waits in vain', 'Hedges']];
    foreach ($results['mcproxy'] as $event => $rounds) {
        $theirs = array_column($results['memcached'][$event], 'parses');
        [$ours, $waits] = [array_column($rounds, 'parses'), array_column($rounds, 'waits')];
        $cells = [$theirs, $ours, $waits, array_column($rounds, 'waits in vain'), array_column($rounds, 'hedges')];
        $rows[] = [$event, ...array_map(static fn (array $counts): string => implode(' ', $counts), $cells)];

        $isMet = match ($event) {
            WARM => max(...$ours, ...$waits) === 0,
            UNLEARNED => true,
            default => min($ours) > 0 && max($ours) <= MOST_PARSES && min($theirs) > MOST_PARSES,
        };
        $failures = $isMet ? $failures : [...$failures, $event];
    }
    printf("%d requests at once for one heavy page, with a figure for each round\n\n", CROWD);
    printTable($rows);
    return $failures;
}

/** @return list<string> the targets that were missed */
function checkStatusPage(string $original): array
{
    $wiki = new MediaWiki($original, 'mcproxy', workers: CROWD);
    // The guard must have seen the site accept a hit, and rebuild an outdated one.
    view($wiki, MediaWiki::HEAVY);
    view($wiki, MediaWiki::HEAVY);
    $wiki->editTemplate();
    view($wiki, MediaWiki::HEAVY);

    $wiki->editTemplate();
    $before = $wiki->costliestSite();
    $parses = view($wiki, MediaWiki::HEAVY, CROWD)['parses'];
    $after = $wiki->costliestSite();
    $wiki->stopPhp();

    $rise = static fn (string $figure): int => (int) $after['figures'][$figure] - (int) $before['figures'][$figure];
    echo "\nThe status page's first site after an edit: $after[site]\n\n";
    printTable([
        ['Requests', 'Parses', 'Its new builds', 'Its new builds saved'],
        array_map(strval(...), [CROWD, $parses, $rise('Builds'), $rise('Builds saved')]),
    ]);
    return array_keys(array_filter([
        "The first site is the parser cache's caller" => !str_contains($after['site'], '/page/Article.php:'),
        'Its builds are the parses' => $rise('Builds') !== $parses,
        'Its builds saved are the other requests' => $rise('Builds saved') !== CROWD - $parses,
    ]));
}

/** @return list<string> the targets that were missed */
function compareWarmPages(string $original): array
{
    $wikis = [];
    foreach (TUNED_PEERS + UNTUNED as $name => [$client, $ini, $cache]) {
        $wiki = new MediaWiki($original, $client, $ini, $cache + ['class' => TimedCache::class]);
        $wikis[$name] = static fn (string $title): array => view($wiki, $title);
    }
    $warm = new WarmPages($wikis, MediaWiki::ARTICLES);
    $warm->browse(1);
    sleep(HOLD_OFF);
    $warm->browse(LEARNING_PASSES);
    return $warm->compare(TIMED_PASSES, ['mcproxy' => 0.9, 'mcproxy, prefetching' => 0.6]);
}

$original = MediaWiki::install();
$failures = isChosen('stampedes') ? compareStampedes($original) : [];
$failures = [...$failures, ...(isChosen('status page') ? checkStatusPage($original) : [])];
shareOneCpu();
$failures = [...$failures, ...(isChosen('cache time') ? compareWarmPages($original) : [])];

$areSame = max(array_map(count(...), $pages)) === 1;
echo $areSame ? "\nEvery page was the same with every client.\n" : "\nPages differ.\n";
foreach ($failures as $failure) {
    echo "Missed its target: $failure\n";
}
exit($areSame && $failures === [] ? 0 : 1);
