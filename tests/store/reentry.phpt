--TEST--
User code that uses the cache in the middle of a read or a write disturbs neither
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\showCall;

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();

class Busy
{
    public mixed $seen = null;
    public int $number = 1;

    public function __sleep(): array
    {
        MC::set('inner', [$shared = new stdClass(), $shared]);
        return ['number'];
    }

    public function __wakeup(): void
    {
        $this->seen = MC::get('inner');
        MC::get('large');
    }
}

spl_autoload_register(function (string $class): void {
    if ($class === 'Lazy') {
        MC::get('large');
        $GLOBALS['loaded'] = MC::get('inner');
        eval('class Lazy {}');
    }
});

MC::set('large', random_bytes(200000));
MC::set('outer', [$busy = new Busy(), $busy, 'tail']);
[$first, $second, $tail] = MC::getMulti(['outer', 'large'])['outer'];
var_dump($first === $second, $first->seen[0] === $first->seen[1], $tail);

$server->client()->plant('lazy', [$object = new stdClass(), $object, 'tail']);
$server->client()->set('lazy', str_replace('8:"stdClass"', '4:"Lazy"', $server->client()->get('lazy')->bytes), 1);
[$first, $second, $tail] = MC::get('lazy');
var_dump($first instanceof Lazy && $first === $second, $loaded[0] === $loaded[1], $tail);

// As after a deploy that changed the type of a property.
$server->client()->set('outer', str_replace('"number";i:1;', '"number";N;', $server->client()->get('outer')->bytes), 1);
showCall('changed class', MC::get('outer'));
?>
--EXPECT--
bool(true)
bool(true)
string(4) "tail"
bool(true)
bool(true)
string(4) "tail"
changed class: false - Item "outer" is damaged or foreign: it cannot be unserialized (Cannot assign null to property Busy::$number of type int)
