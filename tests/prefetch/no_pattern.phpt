--TEST--
Keys that follow no pattern cost at most a tenth more keys at the server
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\{keysRead, show};

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
MC::set(array_fill_keys(array_map(fn (int $i) => "key$i", range(1, 1000)), 'value'));
mt_srand(1);

foreach ([100, 1000, 1000000] as $choice) {
    $site = new Site();
    $read = keysRead($server, function () use ($site, $choice) {
        for ($request = 0; $request < 150; $request++) {
            $keys = array_map(fn () => 'key' . mt_rand(1, $choice), range(1, 30));
            $site->request('array_map(MC::get(...), $keys);', ['keys' => $keys]);
        }
    });
    show("among $choice keys", $read <= 1.1 * 150 * 30 ? 'cheap' : $read);
}

array_map(fn (int $i) => MC::set($i, $i), range(1, 30));
// The worker is resting by now.
for ($request = 0; $request < 60; $request++) {
    $used = $site->request('array_map(MC::get(...), range(1, 30)); return ahead()[1];');
}
show('a pattern is still found', $used >= 25);
?>
--EXPECT--
among 100 keys: "cheap"
among 1000 keys: "cheap"
among 1000000 keys: "cheap"
a pattern is still found: true
