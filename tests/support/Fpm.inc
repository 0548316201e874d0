<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** PHP-FPM behind nginx. If one of its workers crashes, the test fails. */
final class Fpm extends Server
{
    protected const STOP_SIGNAL = Process::TERM;
    /** FPM itself does not free everything when it exits. */
    protected const ENVIRONMENT = ['MCPROXY_LEAKS' => '0'];

    public readonly string $root;
    public readonly Nginx $nginx;

    /**
     * @param ?string $root the document root; by default an empty one, for page()
     * @param string $pool more lines for the pool's configuration
     * @param string $nginx more directives for nginx's server block
     */
    public static function start(
        int $workers = 1,
        Php $php = new Php(),
        ?string $root = null,
        string $pool = '',
        string $nginx = '',
    ): self {
        $socket = Sandbox::path('fpm.sock');
        $configuration = Sandbox::file('fpm.conf', <<<CONF
            error_log = /dev/stderr
            [test]
            listen = $socket
            pm = static
            pm.max_children = $workers
            catch_workers_output = yes
            clear_env = no
            $pool
            CONF);
        $command = $php->command(self::binary() ?? throw new \RuntimeException('This PHP lacks FPM'));
        array_push($command, '--nodaemonize', '--allow-to-run-as-root', '--fpm-config', $configuration);

        $fpm = new self($command, $socket, 0);
        $fpm->root = $root ?? Sandbox::directory('www');
        $fpm->nginx = Nginx::start("root $fpm->root; location ~ \\.php$ { {$fpm->fastcgi()} } $nginx");
        Sandbox::atExit($fpm->stop(...));
        return $fpm;
    }

    /** The FPM that belongs to the PHP under test. */
    public static function binary(): ?string
    {
        $path = dirname(PHP_BINARY, 2) . '/sbin/php-fpm';
        $version = PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION;
        return current(array_filter([$path . $version, $path], is_file(...))) ?: null;
    }

    /** Writes a page from code without an opening tag. */
    public function page(string $name, string $code): self
    {
        file_put_contents("$this->root/$name", "<?php $code");
        return $this;
    }

    public function get(string $target, string $host = 'localhost'): Response
    {
        return $this->nginx->get($target, $host);
    }

    /** The directives with which an nginx location hands its requests to this FPM. */
    public function fastcgi(): string
    {
        return "fastcgi_pass unix:$this->host;" . <<<'CONF'
            fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name;
            fastcgi_param SCRIPT_NAME $fastcgi_script_name;
            fastcgi_param REQUEST_METHOD $request_method;
            fastcgi_param REQUEST_URI $request_uri;
            fastcgi_param QUERY_STRING $query_string;
            fastcgi_param SERVER_NAME $host;
            CONF;
    }

    public function stop(): void
    {
        parent::stop();
        $log = $this->process->output();
        if (preg_match('/SIGSEGV|SIGABRT|SIGBUS|SIGILL|SIGFPE|==\d+==|runtime error:/', $log)) {
            throw new \RuntimeException("An FPM worker crashed:\n$log");
        }
    }
}
