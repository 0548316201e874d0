<?php

/** Values of every kind that can be serialized, by name. */

declare(strict_types=1);

namespace McProxy\Tests\Values;

enum Suit
{
    case Hearts;
}

final class Account
{
    public function __construct(public int $id = 1, protected string $name = 'Zoë', private ?self $owner = null)
    {
    }
}

final class Packed
{
    public function __construct(private array $parts)
    {
    }

    public function __serialize(): array
    {
        return $this->parts;
    }

    public function __unserialize(array $parts): void
    {
        $this->parts = $parts;
    }
}

$shared = new \stdClass();
$cycle = new \stdClass();
$cycle->next = (object) ['next' => $cycle];
// PHP leaves cycles behind at its exit, which would hide a real leak from the sanitizer.
register_shutdown_function(static function () use ($cycle): void {
    unset($cycle->next);
    gc_collect_cycles();
});
$references = [1, 2];
$references[2] = &$references[1];

return [
    'null' => null,
    'true' => true,
    'false' => false,
    'zero' => 0,
    'least integer' => PHP_INT_MIN,
    'float' => 0.1 + 0.2,
    'odd floats' => [-0.0, INF, NAN, 1e100],
    'empty string' => '',
    'numeric string' => '007',
    'UTF-8' => 'naïve 鍵',
    'every byte' => implode(array_map(chr(...), range(0, 255))),
    'protocol words' => "\r\nEND\r\nVALUE k 0 1\r\n",
    'text like a stamp' => '";s:12:"_dc_life_end";i:1;s:14:"_dc_cache_time";i:1;}',
    'text like arrays' => str_repeat('a:50:{', 100),
    'large string' => str_repeat('<p>Lorem ipsum</p>', 6000),
    'empty array' => [],
    'rows' => [['id' => 1, 'tags' => ['a', null]], 7 => ['id' => 2.5]],
    'an envelope' => ['_dc_cache' => 1, '_dc_life_end' => 2, '_dc_cache_time' => 3],
    'references' => $references,
    'shared object' => [$shared, 'again' => $shared],
    'object cycle' => $cycle,
    'hidden properties' => new Account(owner: new Account()),
    'own serialization' => new Packed([$shared, $shared]),
    'enum' => Suit::Hearts,
    'enum twice' => [Suit::Hearts, Suit::Hearts],
    'date' => new \DateTimeImmutable('2020-02-29 12:00 UTC'),
    'ArrayObject' => new \ArrayObject([$shared, $shared]),
];
