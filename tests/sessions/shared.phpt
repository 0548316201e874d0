--TEST--
Nodes on each real extension and on ours share sessions, and exclude each other
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'memcached', 'memcache');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, SessionNode, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$add = SessionNode::START . '$count = $_SESSION["count"] ?? 0; usleep($pause); $_SESSION["count"] = $count + 1;
    $_SESSION["text"] = str_repeat("x", $size); return [$started && session_write_close(), $warnings, $count + 1];';
$setups = [
    ['memcached', []],
    ['memcached', ['memcached.sess_consistent_hash' => 0, 'memcached.sess_prefix' => 'site.']],
    ['memcached', ['memcached.sess_consistent_hash_type' => 'ketama_weighted', 'memcached.sess_number_of_replicas' => 1]],
    ['memcache', []],
    ['memcache', ['memcache.session_redundancy' => 1, 'memcache.session_prefix_static_key' => 'site_']],
];
foreach ($setups as $number => [$handler, $ini]) {
    $patient = ['memcached.sess_lock_wait_min' => 20, 'memcached.sess_lock_retries' => 500];
    $theirs = new Workers(4, SessionNode::theirs($handler, $servers, $ini + $patient));
    $ours = new Workers(4, SessionNode::ours($handler, $servers, $ini));

    $counts = [];
    foreach (range(1, 12) as $i) {
        $variables = ['session' => "turns{$number}x$i", 'pause' => 0, 'size' => $i % 3 ? 1 : 50000];
        foreach ($i % 2 ? [$ours, $theirs, $ours] : [$theirs, $ours, $theirs] as $node) {
            $result = $node->all[0]->run($add, $variables);
        }
        $counts[] = $result;
    }
    $variables = ['session' => "race$number", 'pause' => 10000, 'size' => 1];
    $theirs->begin($add, $variables);
    $results = [...$ours->run($add, $variables), ...$theirs->results()];
    $ends = array_column($results, 2);
    sort($ends);
    show($handler, array_unique($counts, SORT_REGULAR), $ends, array_unique(array_column($results, 1), SORT_REGULAR));

    $visit = static fn (Workers $node, string $code) => $node->all[0]->run(
        SessionNode::START . "\$count = \$_SESSION['count'] ?? 0; $code; session_write_close(); return \$count;",
        ['session' => "logout$number"],
    );
    $counts = [];
    foreach ([[$ours, $theirs], [$theirs, $ours]] as [$one, $other]) {
        $visit($one, '$_SESSION["count"] = 1');
        $counts[] = [$visit($other, 'session_destroy()'), $visit($one, '$_SESSION["count"] = 2'), $visit($other, '')];
    }
    show('a logout on one, and a login on the other', $counts);
    $theirs->close();
    $ours->close();
}
?>
--EXPECT--
memcached: [[true,[],3]] [1,2,3,4,5,6,7,8] [[]]
a logout on one, and a login on the other: [[1,0,2],[1,0,2]]
memcached: [[true,[],3]] [1,2,3,4,5,6,7,8] [[]]
a logout on one, and a login on the other: [[1,0,2],[1,0,2]]
memcached: [[true,[],3]] [1,2,3,4,5,6,7,8] [[]]
a logout on one, and a login on the other: [[1,0,2],[1,0,2]]
memcache: [[true,[],3]] [1,2,3,4,5,6,7,8] [[]]
a logout on one, and a login on the other: [[1,0,2],[1,0,2]]
memcache: [[true,[],3]] [1,2,3,4,5,6,7,8] [[]]
a logout on one, and a login on the other: [[1,0,2],[1,0,2]]
