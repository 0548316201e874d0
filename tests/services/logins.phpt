--TEST--
Every class and both session handlers log in by text, SASL and as MemCachier wants, from settings or an address
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{MemCachier, Memcached, Sandbox};

use function McProxy\Tests\{show, showEveryUse};

require __DIR__ . '/services.inc';

$password = 'p@ss/w:rd';
$servers = [
    'text' => Memcached::start('-Y', Sandbox::file('users', "shop:$password\n")),
    'sasl' => Memcached::withSasl('shop', $password),
    'memcachier' => MemCachier::before(Memcached::start(), 'shop', $password),
];
foreach ($servers as $method => $server) {
    $login = ['mcproxy.login' => strtoupper($method), 'mcproxy.username' => 'shop'];
    showEveryUse($method, $server->clearAddress(), $login + ['mcproxy.password' => $password]);
    $address = 'memcached://shop:' . rawurlencode($password) . "@{$server->clearAddress()}";
    showEveryUse('  in the address', $address, ['mcproxy.login' => $method]);
    showEveryUse('  wrong', $server->clearAddress(), $login + ['mcproxy.password' => 'wrong']);

    $options = ['login' => $method, 'username' => 'shop'];
    $cache = new McProxy\Cache($server->clearAddress(), options: $options + ['password' => $password]);
    $server->restart();
    show('  as options', $cache->remember('k', 60, fn () => 'built', tags: ['t']), $cache->get('k'));
    $stranger = new McProxy\Cache($server->clearAddress(), options: $options + ['password' => 'wrong']);
    show('  wrong', $stranger->get('k'), explode(': ', $stranger->lastError(), 2)[1]);
}
?>
--EXPECT--
text: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  in the address: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  wrong: nothing
  as options: "built" "built"
  wrong: null "the server refused the user name or password"
sasl: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  in the address: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  wrong: nothing
  as options: "built" "built"
  wrong: null "the server refused the user name or password"
memcachier: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  in the address: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
  wrong: nothing
  as options: "built" "built"
  wrong: null "the server refused the user name or password"
