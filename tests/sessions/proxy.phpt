--TEST--
Behind a replicating proxy both replicas follow the session, and neither keeps its lock
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Host, Memcached, ReplicatingProxy, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

$count = '$_SESSION["n"] = ($_SESSION["n"] ?? 0) + 1';
foreach (SessionNode::HANDLERS as $handler) {
    foreach (['cas to one' => [], 'no gets or cas' => ['gets', 'cas']] as $mode => $refused) {
        $replicas = [Memcached::start(), Memcached::start()];
        // Their CAS tokens differ, as those of any two servers do.
        $replicas[1]->client()->set('other', '');
        $proxy = ReplicatingProxy::before(...$replicas, ...$refused);
        $onBoth = static fn (string $key) => array_map(
            static fn (Memcached $replica) => $replica->client()->get($key)?->bytes,
            $replicas,
        );
        $state = static fn () => [$onBoth(SessionNode::item($handler, 'a')), $onBoth(SessionNode::lock($handler, 'a'))];
        $hosts = [new Host($handler, [$proxy], 'a'), new Host($handler, [$proxy], 'a')];

        array_map(static fn (Host $host) => $host->beginVisit("usleep(10000); $count"), $hosts);
        show("$handler, $mode", array_map(static fn (Host $host) => $host->worker->result()[1], $hosts), ...$state());
        $proxy->swap();
        show('a slow request on the other replica', $hosts[0]->visit("usleep(260000); $count"), ...$state());
        show('a poll', $hosts[1]->visit(), ...$state());
        show('a logout', $hosts[0]->visit('session_destroy()'), ...$state());
        show('other commands', array_values(array_diff($proxy->commands(), ['add', 'delete', 'get', 'set', 'touch'])));
    }
}
?>
--EXPECT--
memcached, cas to one: [[],[]] ["n|i:2;","n|i:2;"] [null,null]
a slow request on the other replica: [{"n":2},[]] ["n|i:3;","n|i:3;"] [null,null]
a poll: [{"n":3},[]] ["n|i:3;","n|i:3;"] [null,null]
a logout: [{"n":3},[]] [null,null] [null,null]
other commands: ["stats","version"]
memcached, no gets or cas: [[],[]] ["n|i:2;","n|i:2;"] [null,null]
a slow request on the other replica: [{"n":2},[]] ["n|i:3;","n|i:3;"] [null,null]
a poll: [{"n":3},[]] ["n|i:3;","n|i:3;"] [null,null]
a logout: [{"n":3},[]] [null,null] [null,null]
other commands: ["stats","version"]
memcache, cas to one: [[],[]] ["n|i:2;","n|i:2;"] [null,null]
a slow request on the other replica: [{"n":2},[]] ["n|i:3;","n|i:3;"] [null,null]
a poll: [{"n":3},[]] ["n|i:3;","n|i:3;"] [null,null]
a logout: [{"n":3},[]] [null,null] [null,null]
other commands: ["stats","version"]
memcache, no gets or cas: [[],[]] ["n|i:2;","n|i:2;"] [null,null]
a slow request on the other replica: [{"n":2},[]] ["n|i:3;","n|i:3;"] [null,null]
a poll: [{"n":3},[]] ["n|i:3;","n|i:3;"] [null,null]
a logout: [{"n":3},[]] [null,null] [null,null]
other commands: ["stats","version"]
