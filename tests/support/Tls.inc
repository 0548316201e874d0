<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * Under scripts/test --tls, a server's address() is a second port, which speaks only TLS. memcached demands a
 * client certificate there. Its own port stays in the clear, for the test's eyes and for the other extensions.
 */
final class Tls
{
    private static ?Certificate $certificate = null;

    /** A port for TLS, if it is wanted. */
    public static function port(): ?int
    {
        return getenv('MCPROXY_TLS') ? Sandbox::port() : null;
    }

    /** The one that servers and clients show and trust. Workers that are started afterwards inherit the settings. */
    public static function certificate(): Certificate
    {
        self::$certificate ??= new Certificate('127.0.0.1');
        ini_set('mcproxy.tls_ca', self::$certificate->file);
        ini_set('mcproxy.tls_cert', self::$certificate->file);
        ini_set('mcproxy.tls_key', self::$certificate->key);
        return self::$certificate;
    }
}
