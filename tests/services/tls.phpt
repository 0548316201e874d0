--TEST--
Every class and both session handlers speak TLS, with a client certificate too, and keys stay where they were
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Certificate, Sandbox};

use function McProxy\Tests\{show, showEveryUse};

require __DIR__ . '/services.inc';

$authority = new Certificate('Cache authority');
$certificate = new Certificate('127.0.0.1', $authority);
$trusting = ['mcproxy.tls_ca' => $authority->file];
$server = $certificate->serve();
showEveryUse('by IP address', "tls://{$server->address()}", $trusting);
$named = (new Certificate('localhost', $authority))->serve();
showEveryUse('by name', "TLS://localhost:$named->port", $trusting);
showEveryUse('unchecked', "tls://{$named->address()}", ['mcproxy.tls_verify' => 'Off']);
showEveryUse('untrusted', "tls://{$server->address()}");

$strict = $certificate->serve('-o', "ssl_ca_cert=$authority->file,ssl_verify_mode=2");
$ours = new Certificate('web1', $authority);
$showing = $trusting + ['mcproxy.tls_cert' => $ours->file, 'mcproxy.tls_key' => $ours->key];
showEveryUse('with a client certificate', "tls://{$strict->address()}", $showing);
showEveryUse('without', "tls://{$strict->address()}", $trusting);

$options = ['tls_ca' => $authority->file, 'tls_cert' => $ours->file, 'tls_key' => $ours->key];
$cache = new McProxy\Cache("tls://{$strict->address()}", options: $options);
show('as options', $cache->remember('k', 60, fn () => 'built'), $cache->get('k'));
mt_srand(1);
$values = array_map(fn () => random_bytes(mt_rand(1, 1 << mt_rand(4, 16))), range(0, 300));
show('batches that fill many records', array_unique(array_map(
    fn (int $count) => $cache->setMulti($some = array_slice($values, $count, $count, true))
        && $cache->getMulti(array_keys($some)) === $some,
    range(2, 150, 4),
)));
show('not lent to another object', (new McProxy\Cache("tls://{$strict->address()}"))->get('k'));
$site = function (Certificate $own) use ($authority, $strict): mixed {
    chdir(Sandbox::directory(basename($own->file) . '.site'));
    file_put_contents('client.pem', file_get_contents($own->file) . file_get_contents($own->key));
    $options = ['tls_ca' => $authority->file, 'tls_cert' => 'client.pem'];
    return (new McProxy\Cache("tls://{$strict->address()}", options: $options))->get('k');
};
show('nor to a site with the same relative path', $site($ours), $site(new Certificate('stranger')));
$strict->restart();
McProxy\Cache::endRequest();
show('restarted', $cache->set('k', 'new'), $cache->get('k'));

$homes = function (string $scheme): array {
    ini_set('mcproxy.servers', "{$scheme}127.0.0.1:1, {$scheme}127.0.0.1:2, {$scheme}127.0.0.1:3");
    return array_map(fn (int $key) => substr((new Memcache_Proxy())->findServer("key$key"), -1), range(1, 200));
};
show('same places', $homes('tls://') === $homes(''), count(array_unique($homes('tls://'))));
?>
--EXPECT--
by IP address: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
by name: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
unchecked: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
untrusted: nothing
with a client certificate: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
without: nothing
as options: "built" "built"
batches that fill many records: [true]
not lent to another object: null
nor to a site with the same relative path: "built" null
restarted: true "new"
same places: true 3
