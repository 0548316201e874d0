<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use MC;
use McProxy\Tests\Client;

// Clients that are wrong on purpose, to show that the books notice.

final class Forgetful extends Calls
{
    public function rememberMulti(array $keys, int $timeout, mixed ...$options): array
    {
        return array_slice(parent::rememberMulti($keys, $timeout, ...$options), 1);
    }
}

final class Unfenced extends Calls
{
    public function remember(array $keys, int $timeout, mixed ...$options): array
    {
        $answers = parent::remember($keys, $timeout, ...$options);
        MC::set($keys[0], $answers[$keys[0]], timeout: $timeout);
        return $answers;
    }
}

/** Passes remember() other options than it was asked to. */
abstract class Careless extends Calls
{
    protected const OPTIONS = [];

    public function remember(array $keys, int $timeout, mixed ...$options): array
    {
        return parent::remember($keys, $timeout, ...static::OPTIONS + $options);
    }
}

final class NoStaleBound extends Careless
{
    protected const OPTIONS = ['stale' => 60];
}

final class ShortLease extends Careless
{
    protected const OPTIONS = ['lease' => 0.01];
}

final class LongLease extends Careless
{
    protected const OPTIONS = ['lease' => 30, 'wait' => 30];
}

final class IdleExpire extends Calls
{
    public function expire(array $keys): void
    {
    }
}

/** Its expire() takes the claim away, so a key that changes often is never stored. */
final class VoidingExpire extends Calls
{
    public function expire(array $keys): void
    {
        $server = new Client('unix://' . ini_get('mcproxy.servers'));
        if ($item = $server->inspect($keys[0])) {
            $fields = array_diff_key(unserialize($item->bytes), ['_dc_lease' => 0, '_dc_lease_end' => 0]);
            $bytes = serialize($fields);
            $server->request("cas $keys[0] $item->flags $item->ttl " . strlen($bytes) . " $item->cas\r\n$bytes\r\n");
        }
        parent::expire($keys);
    }
}

/** Waits for a second while there is a placeholder, however many builds come to nothing. */
final class Queueing extends Calls
{
    public function remember(array $keys, int $timeout, mixed ...$options): array
    {
        $server = new Client('unix://' . ini_get('mcproxy.servers'));
        $end = microtime(true) + 1;
        while (microtime(true) < $end && ($item = $server->get($keys[0])) && !str_contains($item->bytes, '<key:')) {
            usleep(30000);
        }
        return parent::remember($keys, $timeout, ...$options);
    }
}
