--TEST--
diagnose() waits for all hung servers at once, and leaves their health as it was
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$log = ErrorLog::capture();
$server = Memcached::start();
$hung = ['first' => FaultyServer::before($server), 'second' => FaultyServer::before($server)];
array_map(static fn (FaultyServer $one) => $one->always(Fault::hang()), $hung);
$hung['first']->use($hung['second']);

// This timeout outlasts the test, so the second server is asked only if the first is not waited for.
$worker = (new Php(ini: ['mcproxy.timeout' => '600s']))->start(Sandbox::file('ask.php', '<?php McProxy\Cache::diagnose();'));
foreach ($hung as $name => $one) {
    show("$name is asked", count(waitFor('a question', $one->requests(...))));
}
$worker->stop();

ini_set('mcproxy.timeout', '0.1');
$cache = new \McProxy\Cache();
showProblems('hung', servers: $hung);
foreach (\McProxy\Cache::stats()['servers'] as $stats) {
    show('health', $stats['state'], $stats['calls'], $stats['errors']);
}
show('log', $log->lines());
?>
--EXPECTF--
first is asked: 1
second is asked: 1
hung:
  first reach - It is unavailable: timed out. %s
  second reach - It is unavailable: timed out. %s
health: "up" 0 0
health: "up" 0 0
log: []
