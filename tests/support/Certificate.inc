<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The files of a certificate and its key, made by openssl. */
final class Certificate
{
    public readonly string $file;
    public readonly string $key;

    /** With no issuer, it is an authority that signs itself. */
    public function __construct(string $name, private ?self $issuer = null)
    {
        $this->file = Sandbox::path('certificate.pem');
        $this->key = Sandbox::path('key.pem');
        $subject = (ip2long($name) ? 'IP' : 'DNS') . ":$name";
        self::openssl([
            'req', '-x509', '-nodes', '-days', '2', '-subj', "/CN=$name", '-addext', "subjectAltName=$subject",
            '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-out', $this->file, '-keyout', $this->key,
            ...($issuer ? ['-CA', $issuer->file, '-CAkey', $issuer->key] : []),
        ]);
    }

    /** Has its issuer sign it again, for no time at all. */
    public function expire(): self
    {
        $signer = ['-CA', $this->issuer->file, '-CAkey', $this->issuer->key];
        $request = Sandbox::path('request.pem');
        $x509 = ['x509', '-copy_extensions', 'copy'];
        self::openssl([...$x509, '-x509toreq', '-in', $this->file, '-key', $this->key, '-out', $request]);
        self::openssl([...$x509, '-req', '-in', $request, '-days', '0', ...$signer, '-out', $this->file]);
        return $this;
    }

    /** A memcached that speaks only TLS, and shows this certificate. */
    public function serve(string ...$options): Memcached
    {
        return Memcached::start('-Z', '-o', "ssl_chain_cert=$this->file,ssl_key=$this->key", ...$options);
    }

    private static function openssl(array $arguments): void
    {
        $process = new Process([Process::find('openssl'), ...$arguments]);
        if ($process->wait() !== 0) {
            throw new \RuntimeException("openssl failed:\n{$process->output()}");
        }
    }
}
