--TEST--
What a write missed in a cut is not served afterwards, and logins and locks are kept
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start();
$relay = Relay::before($server)->use();
[$writers, $readers] = [callers($hosts = hosts()), callers($hosts)];
$only = fn (array $workers, string ...$classes) => array_intersect_key($workers, array_flip($classes));
$read = '$cache = $cache->nextRequest(); return $cache->get("$k$key");';

$writes = [
    'set' => '$cache->set("$k$key", "new");',
    'delete' => '$cache->delete("$k$key");',
    'setMulti' => '$cache->setMulti(["$k$key" => "new", "{$k}b" => "new", "{$k}c" => "new"]);',
    'deleteMulti' => '$cache->deleteMulti(["$k$key", "{$k}b", "{$k}c"]);',
    'replace' => 'method_exists($cache->client, "replace")
        ? $cache->replace("$k$key", "new")
        : $cache->delete("$k$key");',
];
foreach ($writes as $key => $write) {
    runAll($writers, '$cache->set("$k$key", "old");', ['key' => $key]);
    inCut($relay, $writers, $write);
    showAll($key, runAll($readers, $read, ['key' => $key]));
}

runAll($writers, '$cache->set("{$k}login", "seen at 1"); $cache->get("{$k}login");');
inCut($relay, $writers, '$cache->set("{$k}login", "seen at 2");');
$logins = runAll($only($writers, 'Memcached', 'Memcache', 'MC'), $read, ['key' => 'login']);
showAll('read, and rewritten in the cut', $logins);

[$writers, $readers] = [$only($writers, 'Memcached', 'Memcache'), $only($readers, 'Memcached', 'Memcache')];
runAll($writers, '$cache->add("{$k}lock", "held");');
inCut($relay, $writers, '$cache->set("{$k}lock", "held for longer");');
showAll('a lock that was taken by add', runAll($readers, 'return $cache->nextRequest()->add("{$k}lock", "second");'));

$faulty = FaultyServer::before($server)->use();
$workers = callers(hosts(classes: ['Memcached', 'Memcache']));
$faulty->always(Fault::dropReply(), '/^set /');
runAll($workers, '$cache->set("{$k}landed", "new");');
$faulty->heal();
showAll('a set that landed unanswered', runAll($workers, $read, ['key' => 'landed']));
?>
--EXPECT--
set: false
delete: false
setMulti: false
deleteMulti: false
replace: false
read, and rewritten in the cut: "seen at 2"
a lock that was taken by add: false
a set that landed unanswered: "new"
