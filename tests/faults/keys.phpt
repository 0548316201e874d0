--TEST--
No key reaches the server as a command or as two keys
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$keys = ["a\r\nflush_all", "b\nflush_all\n", 'c d', "e\0f", "g\t", 'ключ', "\x7f\xff", str_repeat('long ', 100)];

foreach ($keys as $key) {
    MC::set($key, "value of $key");
}
$expected = array_combine($keys, array_map(fn (string $key) => "value of $key", $keys));
var_dump(MC::getMulti($keys) === $expected, array_map(MC::get(...), $keys) === array_values($expected));
var_dump($real->client()->stats()['curr_items'], array_sum(array_map(MC::delete(...), $keys)));
echo implode(' ', array_diff($server->commands(), ['get', 'gets'])), "\n";
?>
--EXPECT--
bool(true)
bool(true)
int(8)
int(8)
delete set
