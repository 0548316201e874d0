<?php

/**
 * This host's cache statistics, in Prometheus's text format. Serve it from the site's own PHP-FPM and user, and only to
 * the scraper: it names the servers. See docs/settings.md.
 */

declare(strict_types=1);

namespace McProxy\Examples\Metrics;

/** By a count's name in stats(): its metric's name between the prefix and "_total", and its help. */
const HOST_COUNTS = [
    'hits' => ['hits', 'Fresh values served.'],
    'decoded_hits' => ['decoded_hits', 'Decodings that a copy in the worker spared.'],
    'local_hits' => ['local_hits', 'Fresh values served from a copy on the host.'],
    'stale_hits' => ['stale_hits', 'Stale values served.'],
    'misses' => ['misses', 'Reads that gave no value, or led to a build.'],
    'leases_won' => ['leases_won', 'Claims of the right to build a key.'],
    'leases_taken_over' => ['leases_taken_over', 'Claims that followed the claim of another process.'],
    'waits' => ['waits', 'Calls that waited for a build.'],
    'wait_time' => ['wait_seconds', 'Time that calls waited for builds.'],
    'wait_timeouts' => ['wait_timeouts', 'Waits whose time ran out.'],
    'abandoned_waits' => ['abandoned_waits', 'Keys that a caller stopped waiting for.'],
    'failing_keys' => ['failing_keys', 'Calls that made a key failing, or built one that was.'],
    'fenced_writes' => ['fenced_writes', 'Builds that were overtaken, and so not stored.'],
    'outage_hits' => ['outage_hits', 'Values served from the host store while their server was out.'],
    'missed_writes' => ['missed_writes', 'Writes and deletes that did not reach their server.'],
    'errors' => ['errors', 'Calls that set lastError().'],
    'round_trips' => ['round_trips', 'Exchanges with a server.'],
    'hedges' => ['hedges', 'Builds that a waiter began because waiters crowded its pool.'],
    'handed_over' => ['handed_over', 'Results that a builder handed to its waiters.'],
    'guarded_misses' => ['guarded_misses', 'Misses of plain gets that were guarded.'],
    'guard_waits' => ['guard_waits', 'Plain gets that waited for another request.'],
    'builds_saved' => ['builds_saved', 'Reads that got the value that they waited for.'],
    'waits_in_vain' => ['waits_in_vain', 'Waits that saved no build.'],
];

const SERVER_COUNTS = [
    'outages' => ['outages', 'Outages of the server.'],
    'calls' => ['calls', 'Exchanges with the server.'],
    'errors' => ['errors', 'Exchanges with the server that failed.'],
    'bytes_sent' => ['sent_bytes', 'Bytes sent to the server.'],
    'bytes_received' => ['received_bytes', 'Bytes received from the server.'],
    'time' => ['call_seconds', 'Time spent in exchanges with the server.'],
];

const SITE_COUNTS = [
    'builds' => ['builds', 'Builds at the site.'],
    'builds_saved' => ['builds_saved', 'Reads at the site that got the value that they waited for.'],
    'waits' => ['waits', 'Reads at the site that waited.'],
    'wait_time' => ['wait_seconds', 'Time that reads at the site waited.'],
    'waits_in_vain' => ['waits_in_vain', 'Waits at the site that saved no build.'],
];

/** @return ?array<string, array<mixed>> null if no class offers them */
function statistics(): ?array
{
    foreach ([\McProxy\Cache::class, \MC::class] as $class) {
        if (class_exists($class, autoload: false) && is_callable([$class, 'stats'])) {
            return $class::stats();
        }
    }
    return null;
}

/** @param array<string, int|float> $samples by their labels, in braces or empty */
function printMetric(string $name, string $type, string $help, array $samples): void
{
    echo "# HELP $name $help\n# TYPE $name $type\n";
    foreach ($samples as $labels => $value) {
        echo $name, $labels, ' ', $value, "\n";
    }
}

/**
 * A count that this page does not know gets a name by the same conventions.
 *
 * @param array<string, array{string, string}> $known
 * @param array<string, array<string, mixed>> $sections each has counts by name, and goes by its labels
 */
function printCounters(string $prefix, array $known, array $sections): void
{
    $counts = [];
    foreach ($sections as $labels => $section) {
        foreach (array_filter($section, is_numeric(...)) as $count => $value) {
            $counts[$count][$labels] = $value;
        }
    }
    foreach ($counts as $count => $samples) {
        [$name, $help] = $known[$count] ?? [preg_replace('/_time$/', '_seconds', $count), "The count $count."];
        printMetric("{$prefix}_{$name}_total", 'counter', $help, $samples);
    }
}

/** A label must be UTF-8, which the path of a socket need not be. */
function label(string $name, string $value): string
{
    $text = preg_match('//u', $value) ? $value : addcslashes($value, "\x80..\xff");
    return '{' . $name . '="' . strtr($text, ['\\' => '\\\\', '"' => '\"', "\n" => '\n']) . '"}';
}

/** @return array<string, mixed> the same elements, with labels for keys */
function labelled(string $name, array $elements): array
{
    $labelOf = static fn (string|int $value): string => label($name, (string) $value);
    return array_combine(array_map($labelOf, array_keys($elements)), $elements);
}

/**
 * A line that is reached through several stacks has an entry for each, and Prometheus refuses a repeated label.
 *
 * @param list<array<string, mixed>> $sites
 */
function printSites(array $sites): void
{
    $counts = $times = $sizes = [];
    foreach ($sites as $site) {
        $label = label('site', $site['site']);
        foreach (array_keys(SITE_COUNTS) as $count) {
            $counts[$label][$count] = ($counts[$label][$count] ?? 0) + $site[$count];
        }
        $times[$label] = max($times[$label] ?? 0, $site['build_time']);
        $sizes[$label] = max($sizes[$label] ?? 0, $site['bytes']);
    }
    printCounters('mcproxy_site', SITE_COUNTS, $counts);
    printMetric('mcproxy_site_build_seconds', 'gauge', 'Usual time of a build, the longest of any stack.', $times);
    printMetric('mcproxy_site_value_bytes', 'gauge', 'Size of the latest value, the largest of any stack.', $sizes);
}

header('Content-Type: text/plain; version=0.0.4; charset=utf-8');
header('Cache-Control: no-store');

$statistics = statistics();
if (!isset($statistics['host'], $statistics['servers'])) {
    http_response_code(500);
    exit("No statistics for the host: mcproxy is missing or too old, or mcproxy.legacy_classes leaves MC out.\n");
}
$servers = labelled('server', $statistics['servers']);
$areUp = array_map(static fn (array $server): int => (int) ($server['state'] === 'up'), $servers);

printCounters('mcproxy', HOST_COUNTS, ['' => $statistics['host']]);
printMetric('mcproxy_server_up', 'gauge', '0 from the start of an outage until the next good reply, else 1.', $areUp);
printCounters('mcproxy_server', SERVER_COUNTS, $servers);
if ($statistics['sites'] ?? []) {
    printSites($statistics['sites']);
}
