--TEST--
A server that has hung for 6 s is sent no calls, and a request that begins after any hang is served
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
$traffic = $pages = [];
foreach (['3.5' => hosts(), '6' => hosts()] as $length => $hosts) {
    [$traffic[$length], $pages[$length]] = [callers($hosts), callers($hosts)];
    runAll($traffic[$length], '$cache->set("{$k}a", "value");');
    runAll($pages[$length], '$cache->get("{$k}a");');
}

$server->pause();
$end = now() + 6;
foreach ($traffic as $length => $workers) {
    beginAll($workers, 'for (; now() < $end; usleep(50000)) ($cache = $cache->nextRequest())->get("{$k}a");', [
        'end' => $end,
    ], $end - (float) $length);
}
sleepUntil($end);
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
array_map(results(...), $traffic);
show('sent', preg_grep('/unsent/', $server->client()->keys()));
?>
--EXPECT--
turned away: [true,true,true]
after 3.5 s: [true,"value"]
after 6 s: [true,"value"]
sent: []
