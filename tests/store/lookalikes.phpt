--TEST--
Values that only look like absurd sizes, or like envelopes, are read back
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\showCall;

require __DIR__ . '/../faults/faults.inc';

Memcached::start()->use();

// Serializable is deprecated.
error_reporting(E_ALL & ~E_DEPRECATED);

class Wrapper implements Serializable
{
    public function __construct(public mixed $inner)
    {
    }

    public function serialize(): string
    {
        return serialize($this->inner);
    }

    public function unserialize(string $data): void
    {
        $this->inner = unserialize($data);
    }
}

$envelope = ['_dc_cache' => 'inner', '_dc_life_end' => 1, '_dc_cache_time' => 2];
$values = [
    'a script with a map by id' => [implode(',', array_map(fn (int $id) => "$id:{}", range(1000, 3000)))],
    'false sizes in a string' => [str_repeat('a:900:{i:0;', 200)],
    'false sizes in a key' => [str_repeat('O:1:"a":900:{', 200) => 1],
    'nested Serializable objects' => new Wrapper(new Wrapper(new Wrapper(str_repeat('x', 1000)))),
    'the densest array' => array_fill(0, 10, null),
    'an envelope' => $envelope,
    'a serialized envelope' => serialize($envelope),
    'the end of one' => '";s:12:"_dc_life_end";i:1;s:14:"_dc_cache_time";i:2;}',
];
foreach ($values as $name => $value) {
    MC::set('key', $value);
    showCall($name, serialize(MC::get('key')) === serialize($value));
}
?>
--EXPECT--
a script with a map by id: true
false sizes in a string: true
false sizes in a key: true
nested Serializable objects: true
the densest array: true
an envelope: true
a serialized envelope: true
the end of one: true
