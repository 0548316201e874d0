--TEST--
No key, and no key prefix, can inject a command
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$client->set('victim', 'safe');

$keys = [
    "k\r\ndelete victim",
    "k\nflush_all\n",
    "k victim",
    "k 0 0 1\r\nx\r\nset victim 0 0 4\r\nlost\r\nget k",
    "k noreply",
    "k\0\r\nflush_all",
    str_repeat('k', 250) . "\r\nflush_all\r\n",
    ...array_map(fn (int $byte) => chr($byte) . 'k' . chr($byte), range(0, 255)),
];
$expected = [true, 6, 5, false, true, 5, [5], true, false, 3, true];

foreach (['', "site\r\nflush_all\r\n"] as $prefix) {
    ini_set('memcache.prefix_static_key', $prefix);
    $cache = new Memcache_Proxy();
    $answers = fn (string $key) => [
        $cache->set($key, 5), $cache->increment($key), $cache->decrement($key), $cache->add($key, 1),
        $cache->replace($key, 5), $cache->get($key), array_values($cache->getMulti([$key, 'absent'])),
        $cache->expire($key), $cache->get($key), $cache->delete($key) ? $cache->remember($key, 60, fn () => 3) : null,
        $cache->delete($key),
    ];
    $tried = $prefix ? array_slice($keys, 0, 7) : $keys;
    show('keys with a wrong answer', array_map(bin2hex(...), array_filter($tried, fn ($key) => $answers($key) !== $expected)));
}
show('the server', $client->get('victim')->bytes, $client->stats()['cmd_flush']);
?>
--EXPECT--
keys with a wrong answer: []
keys with a wrong answer: []
the server: "safe" 0
