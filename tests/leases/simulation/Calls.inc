<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use MC;

/** What the books expect of a call. */
enum Role
{
    case Remember;
    case Get;
    case Set;
    case Delete;
    case Expire;
}

/** Marks a method of Calls as a kind of call. Reads give their answers by key, and leave misses out. */
#[\Attribute(\Attribute::TARGET_METHOD)]
final class Kind
{
    /** @param int $weight how often it is made, against the other kinds of its role */
    public function __construct(
        public readonly Role $role,
        public readonly int $weight = 1,
        public readonly bool $batch = false,
    ) {
    }

    /** @return array<string, self> by the name of the method */
    public static function all(): array
    {
        $kinds = [];
        foreach ((new \ReflectionClass(Calls::class))->getMethods() as $method) {
            foreach ($method->getAttributes(self::class) as $attribute) {
                $kinds[$method->name] = $attribute->newInstance();
            }
        }
        return $kinds;
    }
}

/** The calls that actors make. To add a kind, add a method. */
class Calls
{
    /** @param \Closure(list<string>): array<string, string> $build */
    public function __construct(protected \Closure $build)
    {
    }

    #[Kind(Role::Remember, weight: 3)]
    public function remember(array $keys, int $timeout, mixed ...$options): array
    {
        $build = fn () => ($this->build)($keys)[$keys[0]] ?? throw new \DomainException();
        return [$keys[0] => MC::remember($keys[0], $timeout, $build, ...$options)];
    }

    #[Kind(Role::Remember, batch: true)]
    public function rememberMulti(array $keys, int $timeout, mixed ...$options): array
    {
        return MC::rememberMulti($keys, $timeout, $this->build, ...$options);
    }

    #[Kind(Role::Get, weight: 2)]
    public function get(array $keys): array
    {
        return array_filter([$keys[0] => MC::get($keys[0])]);
    }

    #[Kind(Role::Get, batch: true)]
    public function getMulti(array $keys): array
    {
        return array_filter(MC::getMulti($keys));
    }

    #[Kind(Role::Set)]
    public function set(array $keys, int $timeout, string $value): void
    {
        MC::set($keys[0], $value, timeout: $timeout);
    }

    #[Kind(Role::Delete)]
    public function delete(array $keys): void
    {
        MC::delete($keys[0]);
    }

    #[Kind(Role::Expire)]
    public function expire(array $keys): void
    {
        MC::expire($keys[0]);
    }
}
