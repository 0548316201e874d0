<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Ways to start a PHP whose sessions lie on some servers, without cookies, so that a worker can open many. */
final class SessionNode
{
    public const HANDLERS = ['memcached', 'memcache'];

    /** Code for a worker. Warnings are kept in $warnings. */
    public const START = '$warnings = [];
        set_error_handler(static function (int $level, string $message): void {
            $GLOBALS["warnings"][] = preg_replace(["/^\w+\(\): /", "/127[\d.:]+/"], ["", "server"], $message);
        });
        session_id($session);
        $started = session_start();';

    /** @param list<Server> $servers */
    public static function ours(string $handler, array $servers, array $ini = []): Php
    {
        return Php::providing($ini + self::settings($handler, $servers));
    }

    /** On the real extension. */
    public static function theirs(string $handler, array $servers, array $ini = []): Php
    {
        $ini += self::settings($handler, $servers) + ['memcached.sess_lock_retries' => 5 * patience()];
        return $handler === 'memcached' ? Php::memcachedNode($ini) : Php::oldNode($ini);
    }

    public static function item(string $handler, string $session): string
    {
        return $handler === 'memcached' ? "memc.sess.key.$session" : $session;
    }

    public static function lock(string $handler, string $session): string
    {
        return $handler === 'memcached' ? "memc.sess.key.lock.$session" : "$session.lock";
    }

    public static function tombstone(string $handler, string $session): string
    {
        return self::item($handler, $session) . '.end';
    }

    public static function settings(string $handler, array $servers): array
    {
        $name = static fn (Server $server) => $handler === 'memcached' ? $server->address() : $server->uri();
        return [
            'session.save_handler' => $handler,
            'session.save_path' => implode(',', array_map($name, $servers)),
            'session.use_cookies' => 0,
            'session.cache_limiter' => '',
        ];
    }
}
