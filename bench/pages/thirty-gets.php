<?php

/**
 * A page of 30 gets through the client named in the query, which prints the seconds that they took. Each value begins
 * with the number of the next key, which the page follows unless "among" has it draw from that many at random.
 * With "fill" it only stores that many keys.
 */

declare(strict_types=1);

namespace McProxy\Bench;

require __DIR__ . '/../support/clients.inc';

$client = $_GET['client'];
ini_set('mcproxy.prefetch', $client === 'mcproxy' ? '1' : '0');
[$cache, $prefix] = $client === 'Memcached' ? [memcached(), 'm'] : [new \MC(), 'p'];

if (isset($_GET['fill'])) {
    for ($number = 0; $number < $_GET['fill']; $number++) {
        $cache->set("$prefix:$number", str_pad((string) ($number + 1), 100, '_'));
    }
    return;
}

$among = (int) ($_GET['among'] ?? 0);
$next = 0;
$start = hrtime(true);
for ($left = 30; $left > 0; $left--) {
    $number = $among ? mt_rand(0, $among - 1) : $next;
    $next = (int) $cache->get("$prefix:$number");
    if ($next !== $number + 1) {
        http_response_code(500);
    }
}
printf('%.9f', (hrtime(true) - $start) / 1e9);
