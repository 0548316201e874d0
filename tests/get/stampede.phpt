--TEST--
Of 32 processes that read a value whose timeout has run out, one rebuilds it and 31 get the old one
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker, Workers};

use function McProxy\Tests\waitFor;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
ini_set('mcproxy.lease', '600');
$workers = new Workers(32);

$keys = ['first', 'second', 'third', 'fourth'];
foreach ($keys as $key) {
    MC::set($key, 'old', false, 1);
    // However slow the machine, the server must still have the item when its round comes.
    $client->request("touch $key 600\r\n");
}
$written = time();
waitFor('the timeout', fn () => time() > $written + 1);

foreach ($keys as $key) {
    $answers = $workers->run(<<<'PHP'
        if (checkpoint($answer = MC::get($key)) && $answer === false) {
            usleep(300000);
            MC::set($key, 'new');
        }
        for ($misses = 0; ($answer = MC::get($key)) !== 'new'; usleep(50000)) {
            $misses += $answer !== 'old';
        }
        return $misses;
        PHP, ['key' => $key]);
    array_map(fn (Worker $worker) => $worker->proceed(true), $workers->all);
    printf(
        "%d false, %d old, then %d misses until all had the new value\n",
        count(array_keys($answers, false, true)),
        count(array_keys($answers, 'old', true)),
        array_sum($workers->results()),
    );
}
?>
--EXPECT--
1 false, 31 old, then 0 misses until all had the new value
1 false, 31 old, then 0 misses until all had the new value
1 false, 31 old, then 0 misses until all had the new value
1 false, 31 old, then 0 misses until all had the new value
