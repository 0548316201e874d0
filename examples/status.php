<?php

/**
 * This host's cache, for people: what is wrong, what the guard has saved and where, and the servers. Serve it from the
 * site's own PHP-FPM and user. It names servers, files and functions, so it answers only loopback, unless the web
 * server or a script that includes it sets $_SERVER['MCPROXY_STATUS_ACCESS'] to "granted". See docs/status.md.
 */

declare(strict_types=1);

namespace McProxy\Examples\Status;

use McProxy\Cache;

/** By a site's state in stats(): its colour, and the reason for it. */
const STATES = [
    'guarded' => ['good', 'One request builds, and the others wait for its value.'],
    'observed' => ['warn', 'Nothing waits while mcproxy.guard_misses is "observe". Remove that to get the saving.'],
    'resting' => ['warn', 'A wait here saved no build, so requests do not wait for now. The guard will try again.'],
    'seldom stored' => ['plain', 'Its misses are seldom followed by a store, so there is nothing to wait for.'],
    'always replaced' => ['plain', 'It has never accepted a hit, so it counts as an update, which does not wait.'],
];

const STYLE = <<<'CSS'
    :root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --text: #1b2129; --plain: #59636f; --line: #dde1e6;
        --good: #17753a; --warn: #9a5b00; --bad: #c0232c; --info: #2563b0 }
    @media (prefers-color-scheme: dark) {
        :root { --page: #12161b; --card: #1b2129; --text: #e6eaef; --plain: #9ba6b2; --line: #333c47;
            --good: #56c87a; --warn: #e5a93c; --bad: #ff8580; --info: #74aef5 }
    }
    * { box-sizing: border-box; margin: 0 }
    body { max-width: 60rem; margin: auto; padding: 1.25rem 1rem 2rem; background: var(--page); color: var(--text);
        font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
    header, .title { display: flex; flex-wrap: wrap; gap: .2rem .75rem; align-items: baseline;
        justify-content: space-between }
    header { margin-bottom: .75rem }
    h1 { font-size: 1.3rem }
    h2 { font-size: 1.1rem }
    h3 { font-size: .95rem }
    section > h2 { margin: 1.5rem 0 .5rem }
    code { font: .9em ui-monospace, monospace }
    small, summary, dt, .why { color: var(--plain); font-size: .87rem }
    summary { cursor: pointer; width: fit-content }
    ul { padding: 0; list-style: none }
    ol { padding-left: 2rem }
    li { margin-top: .35rem }
    .good { --tone: var(--good) } .warn { --tone: var(--warn) } .bad { --tone: var(--bad) }
    .plain { --tone: var(--plain) } .info { --tone: var(--info) }
    .card { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem; margin-bottom: .6rem; padding: .8rem 1rem;
        background: var(--card); border: 1px solid var(--line); border-radius: 8px }
    .verdict { border-left: 6px solid var(--tone) }
    .verdict h2 { color: var(--tone) }
    .badge { padding: 0 .6rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .82rem;
        font-weight: 600 }
    .bar { display: grid; grid-template-columns: 8.5rem 1fr 4.5rem; gap: .1rem .6rem; align-items: center }
    .bar b { text-align: right }
    .bar svg { width: 100%; height: .65rem; border-radius: 3px; background: var(--line); fill: var(--tone) }
    dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr)); gap: .4rem .75rem }
    dd { font-weight: 600 }
    @media (max-width: 30rem) {
        .bar { grid-template-columns: 1fr auto }
        .bar svg { grid-area: 2 / 1 / 3 / 3; height: .5rem }
    }
    CSS;

/**
 * A reverse proxy on this machine makes every visitor come from loopback. Most proxies add a header, and nginx, which
 * adds none unless told to, speaks HTTP/1.0, which no browser does. The test of Host stops DNS rebinding, in which
 * another site's script reaches loopback under that site's name.
 *
 * @param array<mixed> $request as $_SERVER
 */
function isAllowed(array $request): bool
{
    $isCommand = PHP_SAPI === 'cli' && !isset($request['REMOTE_ADDR']);
    if ($isCommand || ($request['MCPROXY_STATUS_ACCESS'] ?? '') === 'granted') {
        return true;
    }
    $isProxied = ($request['SERVER_PROTOCOL'] ?? '') === 'HTTP/1.0'
        || preg_grep('/^HTTP_(.*FORWARDED.*|VIA|.*_IP|X_VARNISH)$/', array_keys($request));

    return !$isProxied
        && preg_match('/^(::1|(::ffff:)?127(\.\d+){3})\z/i', $request['REMOTE_ADDR'] ?? '')
        && preg_match('/^(localhost|\[::1]|127(\.\d+){3})(:\d+)?\z/i', $request['HTTP_HOST'] ?? '');
}

/** Bytes that are not UTF-8, and control characters, become U+FFFD. */
function escape(string $text): string
{
    return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE | ENT_DISALLOWED | ENT_HTML401, 'UTF-8');
}

/** A long path breaks after a slash. */
function code(string $text): string
{
    return '<code>' . str_replace('/', '/<wbr>', escape($text)) . '</code>';
}

function duration(float $seconds): string
{
    return match (true) {
        $seconds <= 0 => '0 s',
        $seconds < 0.01 => number_format($seconds * 1000, 2) . ' ms',
        $seconds < 1 => number_format($seconds * 1000) . ' ms',
        $seconds < 120 => number_format($seconds, 1) . ' s',
        $seconds < 7200 => number_format($seconds / 60) . ' min',
        default => number_format($seconds / 3600) . ' h',
    };
}

function size(int $bytes): string
{
    $power = (int) log(max($bytes, 1), 1024);
    $unit = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'][$power];
    return number_format($bytes / 1024 ** $power, $power ? 1 : 0) . " $unit";
}

function percentage(float $part, float $whole): string
{
    return number_format($whole > 0 ? min(100, 100 * $part / $whole) : 0, 1) . '%';
}

/** The length is an attribute of SVG, since the Content-Security-Policy allows no inline style. */
function bar(string $label, string $tone, float $value, float $scale, string $text): string
{
    return sprintf(
        '<div class="bar %s">%s <svg aria-hidden="true"><rect width="%s" height="100%%"/></svg><b>%s</b></div>',
        $tone,
        escape($label),
        percentage($value, $scale),
        escape($text),
    );
}

function timeBar(string $label, string $tone, float $seconds, float $scale): string
{
    return bar($label, $tone, $seconds, $scale, duration($seconds));
}

/** @param array<string, int|string> $figures by their labels */
function figures(array $figures): string
{
    $html = '';
    foreach ($figures as $label => $figure) {
        $text = is_int($figure) ? number_format($figure) : $figure;
        $html .= sprintf("<div><dt>%s</dt> <dd>%s</dd></div>\n", escape($label), escape($text));
    }
    return "<dl>$html</dl>";
}

function title(string $name, string $tone, string $state): string
{
    $html = '<div class="title"><h3>%s</h3> <span class="badge %s">%s</span></div>';
    return sprintf($html, code($name), $tone, escape($state));
}

function card(string ...$parts): string
{
    return "<div class=\"card\">\n" . implode("\n", array_filter($parts)) . "\n</div>\n";
}

function section(string $heading, string ...$cards): string
{
    return "<section>\n<h2>$heading</h2>\n" . implode($cards) . "</section>\n";
}

/** @param array<array{check: string, ok: bool, message: string}> $checks */
function checkList(array $checks): string
{
    $item = static fn (array $check): string
        => sprintf("<li><b>%s</b>: %s</li>\n", escape($check['check']), escape($check['message']));
    return $checks ? "<ul>\n" . implode(array_map($item, $checks)) . '</ul>' : '';
}

/** @param list<array{check: string, ok: bool, message: string}> $checks */
function verdict(array $checks): string
{
    $passed = array_filter($checks, static fn (array $check): bool => $check['ok']);
    $failed = array_diff_key($checks, $passed);
    $heading = match (count($failed)) {
        0 => 'Nothing is wrong',
        1 => '1 thing needs attention',
        default => count($failed) . ' things need attention',
    };
    $summary = sprintf('<summary>%d of %d checks passed</summary>', count($passed), count($checks));

    return sprintf(
        "<div class=\"card verdict %s\">\n<h2>%s</h2>\n%s\n%s</div>\n",
        $failed ? 'bad' : 'good',
        $heading,
        checkList($failed),
        $passed ? "<details>$summary" . checkList($passed) . '</details>' : '',
    );
}

/** @param array<array<string, mixed>> $sites */
function timeSaved(array $sites): float
{
    return array_sum(array_map(static fn (array $site): float => $site['builds_saved'] * $site['build_time'], $sites));
}

/**
 * @param array<string, int|float> $host
 * @param list<array<string, mixed>> $sites
 */
function savings(array $host, array $sites): string
{
    $observed = array_filter($sites, static fn (array $site): bool => $site['state'] === 'observed');
    [$saved, $possible] = [timeSaved(array_diff_key($sites, $observed)), timeSaved($observed)];
    $scale = max($saved, $possible, $host['wait_time']);
    $hits = $host['hits'] + $host['stale_hits'];
    $reads = $hits + $host['misses'];

    return section('Saved and spent', $reads === 0 && !$sites ? card('<p>This host has read nothing yet.</p>') : card(
        timeBar('Build time saved', 'good', $saved, $scale),
        $observed ? timeBar('Would be saved', 'info', $possible, $scale) : '',
        timeBar('Spent waiting', 'warn', $host['wait_time'], $scale),
        figures([
            'Reads' => $reads,
            'Hits' => percentage($hits, $reads),
            $observed ? 'Builds to save' : 'Builds saved' => $host['builds_saved'],
            'Waits' => $host['waits'],
            'Waits in vain' => $host['waits_in_vain'],
            'Errors' => $host['errors'],
        ]),
        '<small>A request that waits would otherwise have built, so the two times tend to be alike, but waiting loads '
            . 'no database. The time saved is the builds saved at the sites below, times their usual build.</small>',
    ));
}

/** @param list<string> $frames */
function stack(array $frames): string
{
    $items = implode("\n", array_map(static fn (string $frame): string => '<li>' . code($frame) . '</li>', $frames));
    return $frames ? "<details><summary>Stack, innermost first</summary><ol>\n$items\n</ol></details>" : '';
}

/** @param array<string, mixed> $site */
function site(array $site, float $scale): string
{
    [$tone, $reason] = STATES[$site['state']] ?? ['plain', ''];
    $isObserved = $site['state'] === 'observed';

    return card(
        title($site['site'], $tone, $site['state']),
        '<p class="why">' . escape($reason) . '</p>',
        timeBar('Building', 'plain', $site['builds'] * $site['build_time'], $scale),
        timeBar($isObserved ? 'Would be saved' : 'Saved', $isObserved ? 'info' : 'good', timeSaved([$site]), $scale),
        timeBar('Waiting', 'warn', $site['wait_time'], $scale),
        figures([
            'Usual build' => duration($site['build_time']),
            'Builds' => $site['builds'],
            $isObserved ? 'Builds to save' : 'Builds saved' => $site['builds_saved'],
            $isObserved ? 'Would wait' : 'Waits' => $site['waits'],
            'Waits in vain' => $site['waits_in_vain'],
            'Latest value' => $site['bytes'] ? size($site['bytes']) : 'none',
        ]),
        stack($site['stack']),
    );
}

/** @param list<array<string, mixed>> $sites */
function sites(array $sites): string
{
    $longest = static fn (array $site): float
        => max($site['builds'] * $site['build_time'], timeSaved([$site]), $site['wait_time']);
    $scale = max([0, ...array_map($longest, $sites)]);
    $cards = array_map(static fn (array $site): string => site($site, $scale), $sites);
    $none = '<p>None yet. A site is a line of code that reads the cache, listed after a slow build or a wait.</p>';

    return section('Costliest sites', ...($cards ?: [card($none)]));
}

/** @param array<string, array<string, mixed>> $servers by address */
function servers(array $servers): string
{
    $calls = array_sum(array_column($servers, 'calls'));
    $cards = [];
    foreach ($servers as $address => $server) {
        $cards[] = card(
            title((string) $address, $server['state'] === 'up' ? 'good' : 'bad', $server['state']),
            count($servers) > 1
                ? bar('Share of calls', 'info', $server['calls'], $calls, percentage($server['calls'], $calls))
                : '',
            figures([
                'Calls' => $server['calls'],
                'Mean call' => $server['calls'] ? duration($server['time'] / $server['calls']) : 'none',
                'Errors' => $server['errors'],
                'Outages' => $server['outages'],
                'Sent' => size($server['bytes_sent']),
                'Received' => size($server['bytes_received']),
            ]),
        );
    }
    return section('Servers', ...($cards ?: [card('<p>This host has called no server yet.</p>')]));
}

function report(): string
{
    if (!class_exists(Cache::class, autoload: false) || !method_exists(Cache::class, 'diagnose')) {
        $message = extension_loaded('mcproxy')
            ? 'This version of mcproxy is older than this page. Install 2.0 or later, and restart PHP.'
            : 'mcproxy is not loaded. Add "extension = mcproxy" to ' . (php_ini_loaded_file() ?: 'php.ini')
                . ', and restart PHP.';
        return verdict([['check' => 'extension', 'ok' => false, 'message' => $message]]);
    }
    $checks = Cache::diagnose();
    ['host' => $host, 'sites' => $sites, 'servers' => $servers] = Cache::stats();

    return verdict($checks) . savings($host, $sites) . sites($sites) . servers($servers);
}

function page(string $report): string
{
    $style = STYLE;
    $version = escape(trim('mcproxy ' . phpversion('mcproxy')));
    $about = escape(sprintf('%s · PHP %s · %s UTC', gethostname(), PHP_VERSION, gmdate('Y-m-d H:i:s')));

    return <<<HTML
        <!DOCTYPE html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>mcproxy status</title>
        <style>$style</style>
        <header><h1>$version</h1> <small>$about</small></header>
        <main>
        $report</main>
        </html>

        HTML;
}

header(sprintf(
    "Content-Security-Policy: default-src 'none'; style-src 'sha256-%s'; %s",
    base64_encode(hash('sha256', STYLE, binary: true)),
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
));
header('X-Content-Type-Options: nosniff');
header('Cache-Control: no-store');

if (isAllowed($_SERVER)) {
    header('Content-Type: text/html; charset=utf-8');
    echo page(report());
} else {
    http_response_code(403);
    header('Content-Type: text/plain; charset=utf-8');
    echo "This page answers only http://localhost on its own machine, without a proxy. See its first lines.\n";
}
