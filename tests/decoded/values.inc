<?php

declare(strict_types=1);

namespace McProxy\Tests\Decoded;

/** What the classes below have been made to do. */
final class Events
{
    public static array $list = [];

    /** Gives the work's result, with the events that it and then the result's end have caused. */
    public static function of(callable $work): array
    {
        self::$list = [];
        $seen = $work();
        gc_collect_cycles();
        return [$seen, self::$list];
    }
}

class Record
{
    private $own = 'parent';
    protected $shared = ['default'];
    public $open;

    public function __construct(mixed $value)
    {
        [$this->own, $this->open] = [[$value], 1];
    }
}

final class Child extends Record
{
    private $own;
    public int $unset;
    public readonly ?Record $inner;
    public float $number = 0.5;

    public function __construct(mixed $value)
    {
        parent::__construct('old');
        [$this->own, $this->inner] = [$value, new Record(2)];
    }
}

final class Waking
{
    public int $times = 0;

    public function __construct(public mixed $value, public int $id)
    {
    }

    public function __wakeup(): void
    {
        Events::$list[] = "wake $this->id " . ++$this->times;
    }

    public function __destruct()
    {
        Events::$list[] = "destruct $this->id";
    }
}

final class Packing
{
    public function __construct(private mixed $value)
    {
    }

    public function __serialize(): array
    {
        return [7 => $this->value, 'name' => 'seven'];
    }

    public function __unserialize(array $data): void
    {
        $data[] = 'next';
        Events::$list[] = 'unserialize ' . json_encode(array_keys($data));
        $this->value = $data[7];
    }
}

final class Custom implements \Serializable
{
    public function serialize(): string
    {
        return 'custom';
    }

    public function unserialize(string $data): void
    {
        Events::$list[] = "custom $data";
    }
}

enum Suit
{
    case Hearts;
}

function scalar(): mixed
{
    $choices = [null, true, false, 0, -0.0, 1.5, PHP_INT_MIN, '', 'a', '12', "\0\xff", ';r:1;', '/\d+/', 'stdClass'];
    return mt_rand(0, 2) ? $choices[array_rand($choices)] : str_repeat('text' . mt_rand(), mt_rand(1, 30));
}

/** @param int $kinds 4 for plain data, 11 with objects that can be copied, and 15 with those that cannot */
function value(int $depth, int $kinds): mixed
{
    $inner = static fn () => $depth ? value($depth - 1, $kinds) : scalar();
    $list = static fn () => array_map($inner, array_fill(0, mt_rand(0, 4), 0));
    $shared = new \stdClass();

    return match (mt_rand(0, $kinds - 1)) {
        0 => scalar(),
        1 => $list(),
        2 => ['id' => $inner(), 'name' => scalar(), '' => [], 9 => scalar()],
        3 => [-5 => $inner(), -9 => scalar()],
        4 => (object) ['a' => $inner(), 3 => scalar()],
        5 => new Record($inner()),
        6 => new Child($inner()),
        7 => new Waking($inner(), mt_rand(1, 99)),
        8 => new Packing($inner()),
        9 => new \DateTimeImmutable('2020-02-02 10:00 Europe/Paris'),
        10 => new \ArrayObject($list()),
        11 => [$shared, $shared],
        12 => [&$depth, &$depth],
        13 => Suit::Hearts,
        14 => new Custom(),
    };
}

/** Does to the value, at any depth, what a program might. Gives what it has seen. */
function handle(mixed &$value, int $use): mixed
{
    if (is_object($value) && !$value instanceof \UnitEnum) {
        foreach (array_keys(get_object_vars($value)) as $name) {
            $name === 'inner' || is_numeric($value->$name) || handle($value->$name, $use);
        }
        return array_keys((array) $value);
    }
    if (is_string($value)) {
        $seen = [@preg_match($value, 'a1'), preg_match('//u', $value), class_exists($value, false), [$value => 1]];
        return [$seen, match ($use % 4) {
            0 => $value .= 'more',
            1 => $value === '' ? '' : $value[0] = 'X',
            2 => [strtoupper($value), @new \ArrayObject([$value])],
            3 => (object) ["a$value" => $value],
        }];
    }
    if (!is_array($value)) {
        return null;
    }
    $seen = match ($use % 12) {
        0 => [next($value), key($value), end($value), key($value)],
        1 => [$value[] = 'appended', array_key_last($value)],
        2 => [array_shift($value), array_pop($value)],
        3 => ksort($value, SORT_STRING),
        4 => array_walk($value, static fn (&$element) => $element = [$element]),
        5 => count($value, COUNT_RECURSIVE),
        6 => [print_r($value, true), array_is_list($value)],
        7 => array_replace_recursive($value, [[1]]),
        8 => (static fn (object $object) => [$object->added = 1, $object])((object) $value),
        9 => [($list = new \ArrayObject($value))->append(1), $list->getArrayCopy()],
        10 => array_splice($value, 1, 1, ['spliced']),
        11 => $value += ['more' => $value],
    };
    foreach ($value as &$element) {
        $seen = [$seen, handle($element, $use + 1)];
    }
    return $seen;
}
