<?php

/** The session handlers against those that they stand in for: round trips, and requests that contend for a session. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Relay, SessionNode, Worker, Workers};

use function McProxy\Tests\now;

require __DIR__ . '/support/bootstrap.inc';

const VISIT = SessionNode::START . '$count = $_SESSION["count"] ?? 0; usleep($pause);
    $_SESSION["count"] = $count + 1; session_write_close(); return $started;';

/** @return list<list<string>> */
function sessionRows(Memcached $server): array
{
    $relay = Relay::before($server);
    $rows = [['Handler', 'Round trips', '8 requests of 20 ms, ms', 'Failed']];
    foreach (SessionNode::HANDLERS as $handler) {
        foreach (['ours' => 'mcproxy', 'theirs' => 'its own'] as $whose => $label) {
            $ini = ['memcached.sess_lock_retries' => 5];
            $one = new Worker(SessionNode::$whose($handler, [$relay], $ini));
            $visit = static fn () => $one->run(VISIT, ['session' => "one$whose", 'pause' => 0]);
            $visit();
            $trips = $relay->tripsOf($visit);

            $eight = new Workers(8, SessionNode::$whose($handler, [$server], $ini));
            $start = now();
            $started = $eight->run(VISIT, ['session' => "eight$whose", 'pause' => 20000]);
            $milliseconds = sprintf('%.0f', (now() - $start) * 1000);
            $rows[] = ["$handler, $label", "$trips", $milliseconds, (string) count(array_keys($started, false))];
        }
    }
    return $rows;
}

printTable(sessionRows(Memcached::start('-t', '1')));
