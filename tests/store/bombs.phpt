--TEST--
Small items that would take much memory or stack are misses under a low memory limit
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

require __DIR__ . '/../faults/faults.inc';

$client = Memcached::start()->use()->client();
$stamp = 's:12:"_dc_life_end";i:' . (time() + 7200) . ';s:14:"_dc_cache_time";i:7200;';
$around = fn (string $payload) => "a:3:{s:9:\"_dc_cache\";$payload$stamp}";

MC::set('text', str_repeat('x', 12 << 20));
$client->set('deep', $around(str_repeat('a:1:{i:0;', 50000) . 'N;' . str_repeat('}', 50000)), 1);
$client->set('arrays', $around(str_repeat('a:100000:{i:0;', 200) . str_repeat(' ', 200000)), 1);
$client->set('objects', $around(str_repeat('O:8:"stdClass":100000:{i:0;', 200) . str_repeat(' ', 200000)), 1);
MC::set('list', array_fill(0, 270000, null));

$worker = new Worker(new Php(ini: ['memory_limit' => '16M', 'unserialize_max_depth' => 500]));
$read = fn (string $key) => preg_replace('/\d{4,}/', 'N', $worker->run('return json_encode(MC::get($key)) . " - " . MC::lastError() . "\n";', compact('key')));
echo implode(array_map($read, ['text', 'deep', 'arrays', 'objects', 'list']));

$worker->run('ini_set("mcproxy.max_value_size", "100K");');
echo $read('text'), $read('deep');

var_dump(strlen(MC::get('text')), count(MC::get('list')));
?>
--EXPECT--
false - Item "text" is damaged or foreign: it inflates past the N bytes that memory_limit leaves room for (mcproxy.max_value_size is N)
false - Item "deep" is damaged or foreign: it cannot be unserialized (malformed or too deep at byte N of N)
false - Item "arrays" is damaged or foreign: it declares more elements than its N bytes can hold
false - Item "objects" is damaged or foreign: it declares more elements than its N bytes can hold
false - Item "list" is damaged or foreign: its N elements need more than memory_limit leaves room for
false - Item "text" is damaged or foreign: it is larger than mcproxy.max_value_size (N bytes)
false - Item "deep" is damaged or foreign: it is larger than mcproxy.max_value_size (N bytes)
int(12582912)
int(270000)
