<?php

/** The soak's calls on Memcached, and its sessions. */

declare(strict_types=1);

function useMemcached(string $key): void
{
    $client = new Memcached(mt_rand(0, 1) ? 'soak' : null, static function (Memcached $client): void {
        $client->setOptions([Memcached::OPT_LIBKETAMA_COMPATIBLE => true, Memcached::OPT_PREFIX_KEY => 'plain:']);
        $client->addServers(array_map(
            static fn (string $address): array => explode(':', $address),
            explode(',', ini_get('mcproxy.servers')),
        ));
    });
    $keys = [$key, someKey(), someKey()];
    $fill = static fn (Memcached $client, string $key, mixed &$value, mixed &$expiry): bool
        => [$value = valueOf($key), $expiry = 1] && true;

    checkAll(match (mt_rand(1, 4)) {
        1 => $client->getMulti($keys) ?: [],
        2 => $client->getDelayed($keys) ? array_column($client->fetchAll() ?: [], 'value', 'key') : [],
        3 => array_filter([$key => $client->get($key, $fill)]),
        4 => array_filter([$key => $client->get($key)]),
    });
    match (mt_rand(1, 6)) {
        1 => $client->setMulti(array_combine($keys, array_map(valueOf(...), $keys)), 1),
        2 => $client->deleteMulti($keys),
        3 => $client->cas($client->get($key, null, Memcached::GET_EXTENDED)['cas'] ?? 1, $key, valueOf($key), 1),
        4 => $client->touch($key, 1),
        default => $client->add($key, valueOf($key), 1),
    };
}

/** An outage may lose a session, and must not give it to another visitor. */
function useSession(string $key): void
{
    ini_set('session.save_handler', mt_rand(0, 1) ? 'memcached' : 'memcache');
    session_id(md5($key));
    if (!@session_start(['save_path' => ini_get('mcproxy.servers'), 'use_cookies' => 0, 'cache_limiter' => ''])) {
        return;
    }
    checkAll($_SESSION ? [$key => $_SESSION['value']] : []);
    $_SESSION = ['value' => valueOf($key), 'visits' => mt_rand(0, 1)];
    mt_rand(0, 9) ? @session_write_close() : @session_destroy();
}
