--TEST--
A waiter does not take a lease for void that may have ended with its key filled
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Plain};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$client = Memcached::start()->use()->client();
[$winner, $waiter] = [Plain::host(1)->all[0], Plain::host(1)->all[0]];
$open = '$cache = new McProxy\Tests\Plain("Memcached"); McProxy\Cache::endRequest();';

// A poll reads the key and then the lease, so three more misses of the key mean a whole poll.
$letItPoll = static function () use ($client, $waiter): void {
    $before = $client->stats()['get_misses'];
    waitFor('a poll', static fn () => $client->stats()['get_misses'] > $before + 3 || $waiter->hasResult());
};

foreach (['page' => 2, 'menu' => 3] as $shape => $count) {
    $keys = array_map(static fn (int $number) => "$shape:$number", range(1, $count + 1));
    // The same code, on a line of its own for each round, teaches both hosts its site and then takes the leases.
    $get = str_repeat("\n", $count) . $open . 'foreach ($keys as $key) { $value = $cache->get($key); }
        if ($teaches) { usleep(1_500_000); $cache->set($key, 1); }
        return $value;';
    $winner->begin($get, ['keys' => ["$shape:one"], 'teaches' => true]);
    $waiter->run($get, ['keys' => ["$shape:other"], 'teaches' => true]);
    $winner->result();
    $winner->run($get, ['keys' => $keys, 'teaches' => false]);
    $key = array_shift($keys);
    $waiter->begin($get, ['keys' => [$key], 'teaches' => false]);
    $letItPoll();
    foreach ($keys as $other) {
        $lease = $client->get("mcp1:g:$other");
        $client->set("mcp1:g:$key", $lease->bytes, $lease->flags);
        $letItPoll();
    }
    $client->set($key, 'filled');
    show("after $count leases", $waiter->result(), $log->lines());
}
?>
--EXPECT--
after 2 leases: "filled" []
after 3 leases: false ["mcproxy: Key sha256:177d7bbfceef is deleted or evicted faster than it is built"]
