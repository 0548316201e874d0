<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A one-time token is accepted if it is there, and then deleted. */
final class Token extends Workload
{
    public const CALLS = 2;

    public function prepare(Cache $cache): bool
    {
        return $cache->set($this->key, 'valid');
    }

    public function act(Cache $cache): bool
    {
        if ($isAccepted = $cache->get($this->key) === 'valid') {
            $cache->delete($this->key);
        }
        return $isAccepted;
    }

    public function audit(Cache $cache): bool
    {
        return $this->act($cache);
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return $acted && $found ? [Harm::Outdated] : [];
    }
}
