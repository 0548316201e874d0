--TEST--
An item that memory_limit has no room for is a miss, and dying in mid-reply spoils no later call
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../faults/faults.inc';

$client = Memcached::start('-I', '16m')->use()->client();
$client->plant('huge', str_repeat('x', 9 << 20));
$keys = array_map(fn (int $number) => "bulky$number", range(1, 100));
array_map(fn (string $key) => $client->plant($key, str_repeat('x', 200000)), $keys);
MC::set('a', 'value of a');

$before = $client->stats()['total_connections'];
$php = new Php(ini: ['memory_limit' => '8M', 'display_errors' => 0]);
echo preg_replace(['/127\S+ /', '/\d{4,}/'], ['', 'N'], $php->run(<<<'PHP'
    echo json_encode([MC::get('huge'), MC::lastError()]), "\n";
    echo json_encode([MC::getMulti(['huge', 'none']), MC::lastError()]), "\n";

    register_shutdown_function(function () {
        ini_set('memory_limit', '-1');
        echo substr(error_get_last()['message'], 0, 19), "\n";
        echo json_encode([MC::get('a'), MC::lastError()]), "\n";
    });
    MC::getMulti(array_slice($argv, 1));
    PHP, ...$keys));
echo $client->stats()['total_connections'] - $before - 1, " connections replaced\n";
?>
--EXPECT--
[false,"Item \"huge\" is damaged or foreign: its N bytes are more than memory_limit leaves room for"]
[[],"the reply is more than memory_limit leaves room for"]
Allowed memory size
["value of a",null]
2 connections replaced
