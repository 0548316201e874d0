--TEST--
When a server behind the proxy dies in mid-batch, the claims on the other keep nobody waiting
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

ErrorLog::capture();
$options = ['lease' => 10 * patience()];

foreach (['claims' => '/^add /', 'stores' => '/^cas /'] as $step => $pattern) {
    $alive = Memcached::start();
    $dying = FaultyServer::before(Memcached::start());
    Twemproxy::before($alive, $dying)->use();

    // twemproxy's hash spreads only keys that differ early on.
    $keys = array_map(md5(...), keys('key', 100));
    MC::set(values($keys));
    $spared = $alive->client()->keys();
    MC::delete($keys);
    show('both servers have keys', count($spared) > 3 && count($spared) < 97);

    // The first process lives on, so nothing is released by the end of its request.
    [$first, $second] = batchWorkers(2)->all;
    $dying->on($pattern, Fault::refuse());
    $result = $first->run(REMEMBER, ['keys' => $keys, 'options' => $options]);
    show("it dies at the $step", $result['right'], count($result['built']), $first->run('return !!MC::lastError();'));

    $result = $second->run(REMEMBER, ['keys' => $spared, 'options' => $options + ['wait' => 1]]);
    show('the next process', $result['right'], $second->run('return MC::stats()["request"]["waits"];'));
    show('stored on the live server', MC::getMulti($spared) === values($spared));
}
?>
--EXPECT--
both servers have keys: true
it dies at the claims: true 100 true
the next process: true 0
stored on the live server: true
both servers have keys: true
it dies at the stores: true 100 true
the next process: true 0
stored on the live server: true
