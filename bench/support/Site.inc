<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{CacheServer, Fpm, Process, Sandbox};

/** The scripts in bench/pages under nginx and PHP-FPM, with load from wrk. */
final class Site
{
    private Fpm $fpm;

    public function __construct(CacheServer $server, private int $workers)
    {
        $configuration = Sandbox::file('config.php', sprintf(
            '<?php const MEMCACHE_HOST = %s, MEMCACHE_PORT = %d;',
            var_export($server->host, true),
            $server->port,
        ));
        $server->use();
        $this->fpm = Fpm::start(
            $workers,
            phpWithAllClients(),
            dirname(__DIR__) . '/pages',
            "php_admin_value[auto_prepend_file] = $configuration\nphp_admin_value[display_errors] = 0",
        );
    }

    /** Gives the page's body. */
    public function visit(string $target): string
    {
        $response = $this->fpm->get($target);
        $response->status === 200 ?: throw new \RuntimeException("$target gave status $response->status");
        return $response->body;
    }

    public function url(string $target): string
    {
        return $this->fpm->nginx->url($target);
    }

    public function stop(): void
    {
        $this->fpm->nginx->stop();
        $this->fpm->stop();
    }

    /** @return array{requests: int, seconds: float, p99: float} with as many connections as there are workers */
    public function load(string $target, int $seconds): array
    {
        $script = Sandbox::file('report.lua', <<<'LUA'
            function done(summary, latency)
                local errors = summary.errors
                local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
                print("result", summary.requests, summary.duration, latency:percentile(99), failed)
            end
            LUA);
        $url = $this->url($target);
        $output = run(Process::find('wrk'), '-t1', "-c$this->workers", "-d{$seconds}s", '-s', $script, $url);

        if (!preg_match('/^result\s+(\d+)\s+(\d+)\s+(\d+)\s+0$/m', $output, $match)) {
            throw new \RuntimeException("Requests for $target failed:\n$output");
        }
        return ['requests' => (int) $match[1], 'seconds' => $match[2] / 1e6, 'p99' => $match[3] / 1e6];
    }
}
