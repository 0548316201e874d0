--TEST--
Of processes that add one key at once, one wins, whether the key was missing or stale
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$workers = new Workers(8);

$rounds = [];
for ($round = 0; $round < 40; $round++) {
    if ($round % 2) {
        $client->plant("k$round", 'old', age: 90);
    }
    $winners = array_keys($workers->run('return MC::add($key, $id);', ['key' => "k$round"]), true, true);
    $rounds[] = $winners === [MC::get("k$round")] ? 'one winner, whose value is stored' : json_encode($winners);
}
show('rounds', array_count_values($rounds));
?>
--EXPECT--
rounds: {"one winner, whose value is stored":40}
