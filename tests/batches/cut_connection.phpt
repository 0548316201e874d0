--TEST--
A connection that is cut in mid-batch loses no write in silence, and leaves no claim behind
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

ErrorLog::capture();
$keys = keys('key', 20);
$options = ['lease' => 10 * patience(), 'wait' => 1];

foreach (['direct', 'twemproxy'] as $way) {
    $server = Memcached::start();
    $faulty = FaultyServer::before($server);
    ($way === 'direct' ? $faulty : Twemproxy::before($faulty))->use();
    if ($way === 'twemproxy') {
        // When a back end hangs up, twemproxy may never answer the writes that the direct transport has sent together.
        ini_set('mcproxy.transport', 'libmemcached');
    }
    [$first, $second] = batchWorkers(2)->all;
    $waits = fn () => array_sum(array_map(
        fn (Worker $worker) => $worker->run('return MC::stats()["request"]["waits"];'),
        [$first, $second],
    ));

    $cuts = [
        'among the claims' => ['/^add /', Fault::close(), 1, 10],
        // twemproxy may never answer a get whose reply broke off half way.
        'in the read of their tokens' => ['/^gets? /', $way === 'direct' ? Fault::cut() : Fault::dropReply(), 1, 1],
        'among the stores' => ['/^cas /', Fault::close(), 1, 10],
    ];
    foreach ($cuts as $place => $rule) {
        $server->client()->request("flush_all\r\n");
        $faulty->on(...$rule);
        $before = $waits();
        $result = $first->run(REMEMBER, ['keys' => $keys, 'options' => $options]);
        $faulty->heal();
        $next = $second->run(REMEMBER, ['keys' => $keys, 'options' => $options]);
        show("$way, $place", $result['right'], count($result['built']), $next['right'], $waits() - $before);
    }

    // A call may mend the cut or report it. It may not give true for work that was not done.
    plantStale($server, $keys);
    $faulty->on('/^set /', Fault::close(), after: 10);
    show('set', MC::set(values($keys)) ? MC::getMulti($keys) === values($keys) : MC::lastError() !== null);
    show('the next set', MC::set(values($keys)), MC::getMulti($keys) === values($keys));
    $faulty->on('/^delete key:11\b/', Fault::close());
    show('delete', MC::delete($keys) ? $server->client()->keys() === [] : MC::lastError() !== null);
}
?>
--EXPECT--
direct, among the claims: true 20 true 0
direct, in the read of their tokens: true 20 true 0
direct, among the stores: true 20 true 0
set: true
the next set: true true
delete: true
twemproxy, among the claims: true 20 true 0
twemproxy, in the read of their tokens: true 20 true 0
twemproxy, among the stores: true 20 true 0
set: true
the next set: true true
delete: true
