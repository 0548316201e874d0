<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\OldNode;

/** MC, or without mcproxy a userland class over pecl/memcache. Neither has batches of writes, or takes a timeout. */
final class McCache extends Cache
{
    private ?OldNode $userland = null;

    protected function call(string $method, string|array $subject, mixed $value = null): mixed
    {
        if (is_array($subject)) {
            $results = $method === 'setMulti'
                ? array_map(fn ($key, $value) => $this->call('set', $key, $value), array_keys($subject), $subject)
                : array_map(fn ($key) => $this->call('delete', $key), $subject);
            return !in_array(false, $results, true);
        }
        $arguments = $value === null ? [$subject] : [$subject, $value, 0, self::TTL];
        if (extension_loaded('mcproxy')) {
            return \MC::$method(...$arguments);
        }
        $this->userland ??= new OldNode(self::HOST, $this->port);
        return ($method === 'add' ? $this->userland->memcache : $this->userland)->$method(...$arguments);
    }
}
