--TEST--
A guess at a hung server fails no call, starts no outage and is not made again, also behind twemproxy
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Site, Twemproxy};

use function McProxy\Tests\{keyOn, show};

require __DIR__ . '/prefetch.inc';

[$hung, $healthy] = [Memcached::start(), Memcached::start()];
$both = 'MC::get($kept); MC::get($lost);';
$one = 'return [MC::get($kept), MC::lastError()];';

$hung->use($healthy);
$site = new Site($keys = ['kept' => keyOn($healthy), 'lost' => keyOn($hung)]);
MC::set($keys['kept'], 'value');
$site->learn($both);
$hung->pause();
$site->ini['mcproxy.timeout'] = '2';
show('directly', ...$site->request($one));
$hung->resume();

Twemproxy::before($hung, $healthy)->use();
$names = array_map(md5(...), range(1, 40));
array_map(fn (string $key) => MC::set($key, 'value'), $names);
$keyOf = fn (Memcached $server) => current(array_filter($names, $server->client()->get(...)));
$site = new Site(['kept' => $keyOf($healthy), 'lost' => $keyOf($hung)]);
$site->learn($both);
show('guessed behind twemproxy', $site->request('MC::get($kept); return ahead()[0];'));
$site->learn($both);
$hung->pause();
$site->ini['mcproxy.timeout'] = '2';
show('behind twemproxy', ...$site->request($one));
$hung->resume();
show('guesses after that', $site->request($both . 'return ahead()[0];'));

// The second server has no guesses, and answers after the first one's have been given up.
[$first, $second] = [FaultyServer::before($hung), FaultyServer::before($healthy)];
$first->use($second);
$site = new Site($keys = ['kept' => keyOn($first), 'lost' => keyOn($first, 'lost'), 'slow' => keyOn($second)]);
array_map(fn (string $key) => MC::set($key, 'value'), $keys);
$site->learn($both);
$first->always(Fault::hang(), '/lost/');
$second->on('/^get/', Fault::late(0.5));
$site->ini['mcproxy.timeout'] = '3';
show('beside a slow server', ...$site->request('return [count(MC::getMulti([$kept, $slow])), MC::lastError()];'));

// Slower than the 50 ms that guesses get by default.
$first->heal();
$first->use();
$site = new Site($keys);
$site->learn($both);
$first->on('/^get/', Fault::late(0.1));
show('guessed within a share of the timeout that is set', $site->request('MC::get($kept); return ahead()[0];'));
show('logged', $log->lines());
?>
--EXPECT--
directly: "value" null
guessed behind twemproxy: 1
behind twemproxy: "value" null
guesses after that: 0
beside a slow server: 2 null
guessed within a share of the timeout that is set: 1
logged: []
