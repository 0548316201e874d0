--TEST--
Fibers that suspend in the middle of serialization, and resume in any order, leave PHP's own serializer sound
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();

class Sleeper
{
    public function __construct(public string $name)
    {
    }

    public function __sleep(): array
    {
        Fiber::getCurrent() && Fiber::suspend();
        return ['name'];
    }

    public function __wakeup(): void
    {
        Fiber::getCurrent() && Fiber::suspend();
    }
}

// Its back-reference comes out right only while PHP's nesting is as it should be.
@eval(<<<'PHP'
    class Box implements Serializable
    {
        public function __construct(public $inside) {}
        public function serialize() { return serialize($this->inside); }
        public function unserialize($data) { $this->inside = unserialize($data); }
    }
    PHP);

MC::set('a', new Sleeper('a'));
foreach ([[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2]] as $order) {
    $fibers = [
        new Fiber(fn () => MC::get('a')->name),
        new Fiber(fn () => MC::get('a')->name),
        new Fiber(fn () => MC::set('b', new Sleeper('b'))),
        new Fiber(fn () => serialize(new Sleeper('c')) !== ''),
    ];
    array_map(fn ($fiber) => $fiber->start(), $fibers);
    array_map(fn ($index) => $fibers[$index]->resume(), $order);

    $shared = new stdClass();
    [$object, $box] = unserialize(serialize([$shared, new Box($shared)]));
    echo json_encode([...array_map(fn ($fiber) => $fiber->getReturn(), $fibers), MC::get('b')->name, $box->inside === $object]), "\n";
}
?>
--EXPECT--
["a","a",true,true,"b",true]
["a","a",true,true,"b",true]
["a","a",true,true,"b",true]
