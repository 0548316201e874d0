--TEST--
A waiter does not take a lease for void that may have ended with its key filled
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Plain};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$client = Memcached::start()->use()->client();
[$winner, $waiter] = Plain::host(2)->all;
$open = '$cache = new McProxy\Tests\Plain("Memcached"); McProxy\Cache::endRequest();';

// A poll reads the key and then the lease, so three more misses of the key mean a whole poll.
$letItPoll = static function () use ($client, $waiter): void {
    $before = $client->stats()['get_misses'];
    waitFor('a poll', static fn () => $client->stats()['get_misses'] > $before + 3 || $waiter->hasResult());
};

foreach (['page' => 2, 'menu' => 3] as $shape => $count) {
    $keys = array_map(static fn (int $number) => "$shape:$number", range(1, $count + 1));
    $winner->run($open . '$cache->builds("$shape:0", 1.5); $cache->getMulti($keys);', compact('shape', 'keys'));
    $key = array_shift($keys);
    $waiter->begin($open . 'return $cache->get($key);', compact('key'));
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
