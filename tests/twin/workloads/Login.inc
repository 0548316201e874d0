<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A page reads its user's login, once more if that fails, and writes it back. Without it, the user is logged out. */
final class Login extends Workload
{
    public const CALLS = 2;

    public function prepare(Cache $cache): bool
    {
        return $cache->set($this->key, ['user' => 'ann', 'pages' => 1]);
    }

    public function act(Cache $cache): bool
    {
        if ($login = $cache->get($this->key) ?: $cache->get($this->key)) {
            $login['pages']++;
            $cache->set($this->key, $login);
        }
        return (bool) $login;
    }

    public function audit(Cache $cache): bool
    {
        return $this->act($cache);
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return $acted && $found ? [] : [Harm::LostLogin];
    }
}
