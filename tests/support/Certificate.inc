<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The files of a certificate and its key, made by openssl. */
final class Certificate
{
    public readonly string $file;
    public readonly string $key;

    /** With no issuer, it is an authority that signs itself. */
    public function __construct(string $name, ?self $issuer = null)
    {
        $this->file = Sandbox::path('certificate.pem');
        $this->key = Sandbox::path('key.pem');
        $process = new Process([
            Process::find('openssl'), 'req', '-x509', '-nodes', '-days', '2', '-subj', "/CN=$name",
            '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-out', $this->file, '-keyout', $this->key,
            ...($issuer ? ['-CA', $issuer->file, '-CAkey', $issuer->key, '-addext', "subjectAltName=DNS:$name"] : []),
        ]);
        if ($process->wait() !== 0) {
            throw new \RuntimeException("openssl failed:\n{$process->output()}");
        }
    }

    /** A memcached that speaks only TLS, and shows this certificate. */
    public function serve(string ...$options): Memcached
    {
        return Memcached::start('-Z', '-o', "ssl_chain_cert=$this->file,ssl_key=$this->key", ...$options);
    }
}
