--TEST--
With the server dead, Laravel builds a tagged key once for the host, and logs each outage once
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{ErrorLog, Laravel, Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

$server = Memcached::start()->use();
ErrorLog::capture();
$host = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host')]);
$stores = ['main' => ['driver' => 'mcproxy', 'options' => ['lease' => 300, 'outage_ttl' => 300, 'timeout' => 30]]];
$workers = new Workers(8, $host);
Laravel::bootIn($workers, $stores);

// In an outage, Laravel takes only a result that it has waited for, so a caller that came late would build again.
$tagged = 'return $cache->tags("a", "b")->remember("key\nforged", 600, function () use ($pids) {
    awaitWaiters($pids);
    return getmypid() . hrtime(true);
});';
$logged = fn () => str_replace($server->address(), 'SERVER', array_merge(
    ...$workers->run('return array_splice(McProxy\Tests\Laravel::$log, 0);')
));

$server->stop();
$first = array_unique($workers->run($tagged));
show('builds', count($first), array_unique($workers->run($tagged)) === $first);
$workers->all[0]->run('$cache->tags("a")->flush();');
$second = array_unique($workers->run($tagged));
show('after a flush of the tag', count($second), $second === $first);
show('logged', $logged());
show('by a later request', Laravel::node($stores, $host)->run('$cache->get("k"); return McProxy\Tests\Laravel::$log;'));

$server->restart();
$workers->run('McProxy\Tests\waitFor("the end of any back-off", fn () => $cache->put("up", 1, 600));');
// The host repairs the missed flush by removing the tag's id, which may by then be a new one.
$workers->all[0]->run('$cache->get("tag:a:key");');
show('back', count(array_unique($workers->run($tagged))), $logged());

$server->stop();
show('locks', array_filter($workers->run('return $cache->lock("job")->get() || $cache->lock("job")->get();')), $logged());
?>
--EXPECTF--
builds: 1 false
after a flush of the tag: 1 false
logged: ["error: mcproxy: SERVER is unavailable: connection refused%S"]
by a later request: []
back: 1 []
locks: [] ["error: mcproxy: SERVER is unavailable: connection %s"]
