<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A way to start the PHP under test: which extensions it loads, in which order, and its settings. */
final class Php
{
    /** Where a child's calls go when no server was named, rather than to the default port. */
    private const NO_SERVER = '/nonexistent/memcached.sock';
    /** The exit status that scripts/checkers give to a finding. */
    private const FINDING = 99;

    /**
     * @param list<string> $extensions such as 'mcproxy', 'memcache' and 'opcache'
     * @param array<string, scalar> $ini on top of the caller's error_log and mcproxy.* settings
     */
    public function __construct(private array $extensions = ['mcproxy'], private array $ini = [])
    {
    }

    /** A web node that has not moved to mcproxy. */
    public static function oldNode(array $ini = []): self
    {
        return new self(['memcache'], $ini);
    }

    /** A web node on php-memcached. Its test needs Skip::unless('memcached'). */
    public static function memcachedNode(array $ini = [], string ...$extensions): self
    {
        return new self(['igbinary', 'msgpack', 'memcached', ...$extensions], $ini + ['memcached.serializer' => 'php']);
    }

    /** One on mcproxy, under the names of both extensions. */
    public static function providing(array $ini = [], string ...$extensions): self
    {
        return new self(['mcproxy', ...$extensions], $ini + ['mcproxy.provides' => 'memcached, memcache']);
    }

    /** Whether an extension is built in, or can be loaded. */
    public static function has(string $extension): bool
    {
        return extension_loaded($extension === 'opcache' ? 'Zend OPcache' : $extension)
            || self::library($extension) !== null;
    }

    /** Runs a script, or code without an opening tag, and gives its output. Only a crash throws. */
    public function run(string $code, string ...$arguments): string
    {
        $script = self::isScript($code) ? $code : Sandbox::file('script.php', "<?php $code");
        return self::outcome($this->start($script, ...$arguments));
    }

    public function start(string $script, string ...$arguments): Process
    {
        return new Process([...$this->command(PHP_BINARY), $script, ...$arguments]);
    }

    /** Waits for a PHP process, and gives its output unless it crashed or a checker objected. */
    public static function outcome(Process $process): string
    {
        $status = $process->wait();
        if ($status < 0 || $status === self::FINDING) {
            throw new \RuntimeException("PHP crashed with status $status:\n{$process->output()}");
        }
        return $process->output();
    }

    public static function isScript(string $code): bool
    {
        return preg_match('~^/[^*/\n][^\n]*\.(php|inc)$~', $code) === 1;
    }

    /** @return list<string> */
    public function command(string $binary): array
    {
        $checker = in_array('mcproxy', $this->extensions, true) ? getenv('MCPROXY_CHECKER') : false;
        $command = [...($checker ? [$checker] : []), $binary, '-n'];

        foreach ($this->extensions as $extension) {
            if (($library = self::library($extension)) !== null) {
                array_push($command, '-d', ($extension === 'opcache' ? 'zend_' : '') . "extension=\"$library\"");
            } elseif (!self::has($extension)) {
                throw new \RuntimeException("This PHP lacks $extension");
            }
        }
        foreach ($this->ini + $this->defaults() as $name => $value) {
            array_push($command, '-d', sprintf('%s="%s"', $name, addcslashes((string) $value, '\\"$')));
        }
        return $command;
    }

    private function defaults(): array
    {
        $inherited = extension_loaded('mcproxy') ? ini_get_all('mcproxy', false) : [];
        $isOurs = static fn (?string $value, string $name) => $value !== null && str_starts_with($name, 'mcproxy.');

        return [
            'mcproxy.servers' => ini_get('mcproxy.servers') ?: self::NO_SERVER,
            'mcproxy.local_file' => ini_get('mcproxy.local_file') ?: 'inherit',
            'error_log' => ini_get('error_log'),
            'error_reporting' => E_ALL,
            'display_errors' => 1,
            'html_errors' => 0,
            'log_errors' => 0,
            // Tests choose their own ids, which PHP refuses by default since 8.6.
            'session.use_strict_mode' => 0,
            // Since PHP 8.5 it is built in.
            'opcache.enable' => in_array('opcache', $this->extensions, true),
            'opcache.enable_cli' => in_array('opcache', $this->extensions, true),
            'opcache.file_update_protection' => 0,
        ] + array_filter($inherited, $isOurs, ARRAY_FILTER_USE_BOTH);
    }

    /** The file to load, or null for an extension that is missing or built in. */
    public static function library(string $extension): ?string
    {
        if ($extension === 'mcproxy' && getenv('MCPROXY_EXTENSION')) {
            return getenv('MCPROXY_EXTENSION');
        }
        // A relocated PHP pads its compiled-in paths with zero bytes.
        $file = rtrim(ini_get('extension_dir'), "\0") . "/$extension.so";
        return is_file($file) ? $file : null;
    }
}
