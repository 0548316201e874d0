--TEST--
Batches work on a server that has CAS off
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

directAndProxied(function (Memcached $server) {
    $keys = keys('key', 40);
    show('cold', tally(batchWorkers(4)->run(REMEMBER, ['keys' => $keys]), $keys));
    plantStale($server, $keys);
    show('stale', tally(batchWorkers(1)->run(REMEMBER, ['keys' => $keys]), $keys));

    MC::delete($keys);
    MC::rememberMulti($keys, 600, function (array $keys) use ($server) {
        $server->client()->plant('key:5', 'newer');
        $server->client()->delete('key:6');
        return values($keys);
    });
    show('overtaken builds', MC::get('key:5'), MC::get('key:6'), count(MC::getMulti($keys)));

    show('set', MC::set(array_fill_keys($keys, 5)), MC::increment($keys) === array_fill_keys($keys, 6));
    // A builder that was waited for leaves mailboxes, which expire by themselves.
    show('delete', MC::delete($keys), [...preg_grep('/^mcp1:r:/', $server->client()->keys(), PREG_GREP_INVERT)]);
}, '-C');
?>
--EXPECT--
direct
cold: {"right answers":4,"never built":0,"built again":0,"stored":true}
stale: {"right answers":1,"never built":0,"built again":0,"stored":true}
overtaken builds: "newer" false 39
set: true true
delete: true []
twemproxy
cold: {"right answers":4,"never built":0,"built again":0,"stored":true}
stale: {"right answers":1,"never built":0,"built again":0,"stored":true}
overtaken builds: "newer" false 39
set: true true
delete: true []
