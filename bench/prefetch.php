<?php

/** What mcproxy.prefetch gains on a page that it knows, and what it costs on keys that follow no pattern. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\now;

require __DIR__ . '/support/bootstrap.inc';

const PAGE = '/thirty-gets.php';
const DELAY = 0.0005;
const REQUESTS_IN_TURN = 10;

/**
 * A worker learns after it has answered. With one worker and one CPU, the next request of the turn waits for that.
 *
 * @return array{float, float} the mean seconds of a page's gets, and of its whole request
 */
function turn(Site $site, string $query): array
{
    $gets = 0.0;
    $start = now();
    for ($left = REQUESTS_IN_TURN; $left > 0; $left--) {
        $gets += (float) $site->visit(PAGE . "?$query");
    }
    return [$gets / REQUESTS_IN_TURN, (now() - $start) / REQUESTS_IN_TURN];
}

/** @return list<string> times and their share, for the gets and then for the whole request */
function cells(Site $site, string $other, int $rounds, string $query = ''): array
{
    $cells = [];
    foreach ([0, 1] as $measure) {
        $turn = static fn (string $client): \Closure
            => static fn (): float => turn($site, "client=$client&$query")[$measure];
        $race = Race::of(['mcproxy' => $turn('mcproxy'), $other => $turn($other)], $rounds);
        [$low, $median, $high] = $race->ratio($other);
        $cells[] = sprintf('%.0f / %.0f', $race->median('mcproxy') * 1e6, $race->median($other) * 1e6);
        $cells[] = sprintf('%.2f (%.2f-%.2f)', $median, $low, $high);
    }
    return $cells;
}

function knownPages(): array
{
    $server = Memcached::start('-t', '1');
    $relay = Relay::before($server, DELAY);
    [$near, $far] = [new Site($server, 1), new Site($relay, 1)];
    $trips = [];
    foreach (['mcproxy', 'Memcached'] as $client) {
        $near->visit(PAGE . "?client=$client&fill=30");
        turn($near, "client=$client");
        turn($far, "client=$client");
        $trips[] = $relay->tripsOf(static fn (): string => $far->visit(PAGE . "?client=$client"));
    }
    return [
        ['Loopback', '', ...cells($near, 'Memcached', 101)],
        ['With 0.5 ms', implode(' / ', $trips), ...cells($far, 'Memcached', 7)],
    ];
}

/** Each row has a new host store, and counts keys from its first request on. */
function noPattern(int $among): array
{
    $server = Memcached::start('-t', '1');
    $site = new Site($server, 1);
    $site->visit(PAGE . "?client=off&fill=$among");
    $keys = [];
    foreach (['mcproxy', 'off'] as $client) {
        $before = $server->client()->stats()['cmd_get'];
        for ($left = 20; $left > 0; $left--) {
            turn($site, "client=$client&among=$among");
        }
        $keys[] = $server->client()->stats()['cmd_get'] - $before;
    }
    return [(string) $among, implode(' / ', $keys), ...cells($site, 'off', 101, "among=$among")];
}

shareOneCpu();
$times = ['Gets, us', 'Share', 'Whole request, us', 'Share'];

echo "A known page of 30 dependent gets, as mcproxy / Memcached. A share is the median round, and the quartiles.\n\n";
printTable([['Network', 'Round trips', ...$times], ...knownPages()]);

echo "\nPages of 30 random keys on loopback, with prefetching on / off.\n\n";
printTable([['Drawn from', 'Keys at the server', ...$times], ...array_map(noPattern(...), [100, 1000, 20000])]);
