--TEST--
A pause that outlasts a program's own short timeout logs nobody out
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
$hosts = hosts(['mcproxy.timeout' => '500ms']);
$hosts['Memcached'] = ownHost();
$pools = [callers($hosts), callers($hosts), callers($hosts)];
runAll($pools[0], 'foreach (range(0, 23) as $user) $cache->set("$k$user", "logged in");');

// Each request asks twice for its login before it takes the visitor for a stranger, and then stores what it knows.
$requests = <<<'PHP'
    foreach ($users as $user) {
        $cache = $cache->nextRequest();
        if ($class === 'Memcached') {
            $cache->setOptions([
                Memcached::OPT_CONNECT_TIMEOUT => 500,
                Memcached::OPT_POLL_TIMEOUT => 500,
                Memcached::OPT_SEND_TIMEOUT => 500000,
                Memcached::OPT_RECV_TIMEOUT => 500000,
            ]);
        }
        $login = $cache->get("$k$user") ?: $cache->get("$k$user") ?: 'stranger';
        $cache->set("$k$user", $logins[] = $login);
    }
    return $logins;
    PHP;
$server->pause();
$end = now() + 0.8;
foreach ($pools as $number => $workers) {
    beginAll($workers, $requests, ['users' => range(8 * $number, 8 * $number + 7)]);
}
resumeAt($server, $end);

showAll('during it', array_map(array_count_values(...), array_merge_recursive(...array_map(results(...), $pools))));
showAll('after it', runAll($pools[0], '$cache = $cache->nextRequest();
    return array_count_values($cache->getMulti(array_map(fn ($user) => "$k$user", range(0, 23))));'));
?>
--EXPECT--
during it: {"logged in":24}
after it: {"logged in":24}
