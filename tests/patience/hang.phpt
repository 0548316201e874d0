--TEST--
A server that has hung for 6 s is sent no calls, and a request that begins after any hang is served
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/../faults/faults.inc';
require __DIR__ . '/patience.inc';

ini_restore('mcproxy.timeout');
$server = Memcached::start()->use();
$traffic = $pages = [];
foreach (['3.5' => hosts(), '6' => hosts()] as $length => $hosts) {
    [$traffic[$length], $pages[$length]] = [callers($hosts), callers($hosts)];
}
$delayed = shimmed(__DIR__ . '/../faults/resolver_shim.c')(static fn () => caller('Cache', $hosts['Cache']));

// A server that is slow to connect to gets fewer probes. Under a checker the first connection is slow, so each worker
// makes a second, while the others are idle.
$everyone = array_merge(...array_map(array_values(...), [...array_values($traffic), ...array_values($pages)]));
runAll($everyone, '$cache->set("{$k}a", "value");');
$server->restart();
foreach ($everyone as $worker) {
    $worker->run('($cache = $cache->nextRequest())->set("{$k}a", "value");');
}

$server->pause();
// The hang goes on for a quarter of a second after the traffic.
$end = now() + 5.75;
foreach ($traffic as $length => $workers) {
    beginAll($workers, 'for (; now() < $end; usleep(50000)) ($cache = $cache->nextRequest())->get("{$k}a");', [
        'end' => $end,
    ], $end + 0.25 - (float) $length);
}
sleepUntil($end);

// A worker that is held up as it reads the server's IP address, or while it probes, does not put off the host's next
// probe.
results($traffic[6]);
$delayed->begin('putenv("SHIM_DELAY=200"); $cache->get("{$k}a");');
$held = current($traffic[6]);
$held->run('$cache = $cache->nextRequest(); report(); $cache->get("{$k}a");');
usleep(10000);
$held->pause();
usleep(200000);
$held->resume();
results([$held, $delayed]);

showAll('turned away', runAll($pages[6], <<<'PHP'
    $cache = $cache->nextRequest();
    $isRefused = fn (mixed $result) => !$result && str_contains($cache->error(), 'not tried again yet');
    return [
        $isRefused($cache->get("{$k}a")),
        $isRefused($cache->add("{$k}unsent", 1)),
        $isRefused($cache->getMulti(["{$k}a", "{$k}b"])),
    ];
    PHP));

$server->resume();
$server->client()->stats();
foreach ($pages as $workers) {
    beginAll($workers, '$cache = $cache->nextRequest();
        return [$cache->set("{$k}b", 1), $cache->get("{$k}a")];', at: now() + 0.03);
}
foreach ($pages as $length => $workers) {
    showAll("after $length s", results($workers));
}
results($traffic['3.5']);
show('sent', preg_grep('/unsent/', $server->client()->keys()));
?>
--EXPECT--
turned away: [true,true,true]
after 3.5 s: [true,"value"]
after 6 s: [true,"value"]
sent: []
