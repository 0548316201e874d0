--TEST--
Over SASL, and so the binary protocol, every call answers as it does in text
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, SessionNode, Workers};

use function McProxy\Tests\{patience, show};

require __DIR__ . '/services.inc';

$password = 'correct horse';
$binary = new McProxy\Memcached();
$binary->setOption(McProxy\Memcached::OPT_BINARY_PROTOCOL, true);
$server = Memcached::withSasl('shop', $password);
$binary->addServer($server->host, $server->port);
show('setSaslAuthData', $binary->setSaslAuthData('shop', $password));
$text = new McProxy\Memcached();
$text->setOption(McProxy\Memcached::OPT_BINARY_PROTOCOL, true);
$text->addServer('127.0.0.1', Memcached::start()->port);

mt_srand(1);
$codes = [];
for ($step = 0; $step < 3000; $step++) {
    [$key, $other] = ['k' . mt_rand(1, 6), 'k' . mt_rand(1, 6)];
    $value = ['7', 'word', '', [1], str_repeat('x', 40000)][mt_rand(0, 4)];
    $calls = [
        fn ($client) => $client->get($key),
        fn ($client) => $client->getMulti([$key, 'none', $other]),
        fn ($client) => $client->set($key, $value),
        fn ($client) => $client->setMulti([$key => $value, $other => 'two']),
        fn ($client) => $client->add($key, $value),
        fn ($client) => $client->replace($key, $value),
        fn ($client) => $client->delete($key),
        fn ($client) => $client->deleteMulti([$key, $other]),
        fn ($client) => $client->touch($key, 100),
        fn ($client) => $client->increment($key, 5),
        fn ($client) => $client->decrement("n$key", 2, 9),
        fn ($client) => $client->cas(0, $key, $value),
        fn ($client) => $client->cas($client->get($key, null, $client::GET_EXTENDED)['cas'] ?? 1, $key, $value),
        fn ($client) => $step % 10 ? null : $client->flush(),
    ];
    $call = $calls[$number = array_rand($calls)];
    [$ours, $usual] = array_map(fn ($client) => [$call($client), $client->getResultCode()], [$binary, $text]);
    if ($ours !== $usual) {
        exit("Call $number differs at step $step: " . substr(json_encode([$ours, $usual]), 0, 200));
    }
    $codes[$usual[1]] = true;
}
ksort($codes);
show('result codes', array_keys($codes));
show('too large', $binary->set('k', random_bytes(2 << 20)), $binary->getResultMessage(), $binary->set('k', 1));
show('about the server', current($binary->getVersion()) === current($text->getVersion()));
show('statistics', current($binary->getStats())['pid'] === $server->process->pid);

$ini = ['mcproxy.login' => 'sasl', 'mcproxy.username' => 'shop', 'mcproxy.password' => $password];
$server->use();
$code = 'usleep(200000); return getmypid();';
foreach (['MC::remember("a", 60, $build)', '(new McProxy\Cache())->remember("b", 60, $build, tags: ["t"])'] as $call) {
    $workers = new Workers(8, new Php(ini: $ini + ['mcproxy.hedge' => patience()]));
    show('builders of 8', count(array_unique($workers->run("\$build = function () { $code }; return $call;"))));
}

$ini = ['memcached.sess_sasl_username' => 'shop', 'memcached.sess_sasl_password' => $password];
$visit = SessionNode::START . '$count = @++$_SESSION["count"]; session_write_close(); return $count;';
$counts = (new Workers(4, SessionNode::ours('memcached', [$server], $ini)))->run($visit, ['session' => 'one']);
sort($counts);
show('sess_sasl_username', $counts);
?>
--EXPECT--
setSaslAuthData: true
result codes: [0,7,12,16]
too large: false "ITEM TOO BIG" true
about the server: true
statistics: true
builders of 8: 1
builders of 8: 1
sess_sasl_username: [1,2,3,4]
