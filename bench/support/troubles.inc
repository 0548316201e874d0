<?php

/** The rows of the trouble benchmark, by the names that --rows takes. Trouble's constructor explains the fields. */

declare(strict_types=1);

namespace McProxy\Bench;

return [
    'healthy' => new Trouble('None: a cold key', targets: ['builds' => 1]),
    'idle' => new Trouble('None: 2.5 s build, 4 at once', cost: 2.5, callers: 4, burst: true, targets: ['builds' => 1]),
    'known' => new Trouble('None: 2 s build at a known site', cost: 2, known: true, targets: ['builds' => 1]),

    'expire' => new Trouble(
        '0.15 s build, expired every 0.1 s',
        cost: 0.15,
        warm: true,
        events: Event::Expire->every(0.1),
        targets: ['oldest' => 0.7],
    ),
    'delete' => new Trouble(
        '0.15 s build, deleted every 0.1 s',
        cost: 0.15,
        warm: true,
        events: Event::Delete->every(0.1),
        targets: ['slowest' => 0.9],
    ),
    'tags' => new Trouble(
        'A tag deleted every 0.25 s, 15 a second',
        warm: true,
        events: Event::DeleteTag->every(0.25),
        callers: 60,
        targets: ['unrelated' => 0.3],
        ofPlain: 0.99,
    ),

    'throws' => new Trouble('Always throws', then: [Outcome::Exception], targets: ['slowest' => 1.2]),
    'half-load' => new Trouble('The same, 10 a second', then: [Outcome::Exception], callers: 40),
    'recovers' => new Trouble('Throws 6 times, then works', first: array_fill(0, 6, Outcome::Exception)),
    'throws-once' => new Trouble(
        'Throws once, 16 callers at once',
        first: [Outcome::Exception],
        callers: 16,
        burst: true,
        targets: ['builds' => 2],
    ),
    'flaky' => new Trouble(
        'Throws 2 times in 3, deleted every 1 s',
        then: [Outcome::Exception, Outcome::Exception, Outcome::Value],
        events: Event::Delete->every(1),
    ),
    'slow-throws' => new Trouble('Throws after 1.5 s, 5 a second', cost: 1.5, then: [Outcome::Exception], callers: 20),
    'stale-throws' => new Trouble('Times out, then always throws', then: [Outcome::Exception], timeout: 2, warm: true),
    'fatal' => new Trouble('Always a fatal error', then: [Outcome::FatalError]),
    'killed-once' => new Trouble('Killed once', first: [Outcome::Killed], targets: ['slowest' => 1.1]),
    'killed' => new Trouble('Always killed', then: [Outcome::Killed]),
    'killed-away' => new Trouble(
        'Killed once, on another host',
        first: [Outcome::Killed],
        elsewhere: true,
        targets: ['builds' => 3, 'unrelated' => 0.8],
    ),
    'hangs' => new Trouble(
        'Hangs once, for ' . Outcome::HANG_SECONDS . ' s',
        first: [Outcome::Hang],
        targets: ['builds' => 3, 'unrelated' => 0.8],
    ),
    'slow' => new Trouble(
        '2 s build, 0.4 s lease, 12 at once',
        cost: 2,
        callers: 12,
        burst: true,
        settings: ['mcproxy.lease' => '0.4'],
        targets: ['builds' => 3, 'median' => 1.15 * 2],
    ),

    'get-throws' => new Trouble(
        'MC::get: times out, then always throws',
        then: [Outcome::Exception],
        timeout: 2,
        warm: true,
        remember: false,
    ),

    'too-large' => new Trouble(
        'Too large to store',
        bytes: 530_000,
        server: ['-I', '512k'],
        targets: ['slowest' => 0.9],
    ),
    'full' => new Trouble(
        'A full memcached -M',
        bytes: Trouble::LARGE,
        before: [Event::Flood],
        server: ['-m', '2', '-M'],
    ),
    'evicted' => new Trouble(
        'Evicted every 0.5 s',
        bytes: Trouble::LARGE,
        events: Event::Flood->every(0.5),
        // The segmented LRU would spare a key that is read this often.
        server: ['-m', '2', '-o', 'no_lru_maintainer'],
    ),
    'flush' => new Trouble('Flushed every 0.5 s', events: Event::Flush->every(0.5)),
    'restart' => new Trouble('The server is down for 1 s', warm: true, events: [[1, Event::Stop], [2, Event::Restart]]),
    'stall' => new Trouble(
        'The server stalls for 0.7 s',
        warm: true,
        events: [[1, Event::Pause], [1.7, Event::Resume]],
        // Plain get and set waits the stall out, and so builds nothing.
        ofPlain: INF,
    ),
    'dead-server' => new Trouble('The server is dead', before: [Event::Stop], targets: ['builds' => 1]),
    'hung-server' => new Trouble('The server hangs', before: [Event::Pause], targets: ['builds' => 1]),
    'dead-gets' => new Trouble(
        'MC::get with outage_gets: the server is dead',
        before: [Event::Stop],
        remember: false,
        settings: ['mcproxy.outage_gets' => '1'],
        targets: ['builds' => 1],
    ),
];
