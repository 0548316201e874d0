--TEST--
A server that is out of memory refuses writes by name, and still serves reads
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\showCall;

require __DIR__ . '/faults.inc';

Memcached::start('-M', '-m', '2', '-I', '512k', '-o', 'slab_chunk_max=262144')->use();
MC::set('a', 'value of a');
$filler = random_bytes(100000);

for ($stored = 0; MC::set("filler$stored", $filler) && $stored < 1000; $stored++) {
    continue;
}
showCall('set', MC::set('b', $filler));
showCall('remember', MC::remember('b', 60, fn () => $filler) === $filler);
showCall('get', MC::get('a'));
var_dump($log->lines());
?>
--EXPECT--
set: false - the server is out of memory
remember: true - the server is out of memory
get: "value of a"
array(1) {
  [0]=>
  string(90) "mcproxy: Key sha256:3e23e8160039 is failing: its value is too large, or the server is full"
}
