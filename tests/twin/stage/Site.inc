<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Fpm;
use McProxy\Tests\Php;
use McProxy\Tests\Sandbox;

use function McProxy\Tests\now;
use function McProxy\Tests\patience;
use function McProxy\Tests\waitFor;

/** A PHP-FPM on the peer or on mcproxy. Whenever this class waits, it keeps the links going. */
final class Site
{
    private Fpm $fpm;
    private string $gateUri;
    /** @var resource */
    private $gate;

    /** @param list<Link> $links of which workloads use the first */
    public function __construct(
        private string $class,
        string $side,
        private array $links,
        private ?float $timeout = null,
        int $workers = Trouble::VISITS,
        array $ini = [],
    ) {
        // In every release, a file gives the play a host store of its own.
        $ours = ['mcproxy.local_file' => Sandbox::path('store'), 'mcproxy.servers' => "127.0.0.1:{$links[0]->port}"];
        $php = match (true) {
            $side === 'ours' => Php::providing($ini + $ours),
            $class === 'Memcached' => Php::memcachedNode($ini),
            default => Php::oldNode($ini),
        };
        $this->fpm = Fpm::start($workers, $php, dirname(__DIR__) . '/www');
        $this->gate = stream_socket_server($this->gateUri = 'unix://' . Sandbox::path('gate.sock'));
    }

    /**
     * Begins a request, which calls one method of each workload.
     *
     * @param ?int $gateAt after so many calls it waits, for held()
     * @return resource for response()
     */
    public function send(string $step, array $workloads, ?int $gateAt = null): mixed
    {
        return $this->request('index.php', [
            'class' => $this->class,
            'port' => $this->links[0]->port,
            'timeout' => $this->timeout,
            'step' => $step,
            'workloads' => array_combine(array_column($workloads, 'key'), array_map(get_class(...), $workloads)),
        ], $gateAt);
    }

    /** As send(), for any script in www/. */
    public function request(string $script, array $order, ?int $gateAt, string $headers = ''): mixed
    {
        $query = http_build_query(['order' => json_encode($order + ['gate' => $this->gateUri, 'gateAt' => $gateAt])]);
        $request = stream_socket_client($this->fpm->nginx->uri());
        fwrite($request, "GET /$script?$query HTTP/1.0\r\n$headers\r\n");
        return $request;
    }

    /** Waits for a request to reach its gate, and gives what lets it go on. One that ends sooner needs nothing. */
    public function held(mixed $request): \Closure
    {
        if (!in_array($this->gate, $this->await($this->gate, $request), true)) {
            return static fn () => null;
        }
        $waiting = stream_socket_accept($this->gate);
        return static fn () => fwrite($waiting, '.');
    }

    /** @return array<string, mixed> what the script printed, and its 'headers' */
    public function response(mixed $request): array
    {
        for ($text = ''; !feof($request); $text .= fread($request, 1 << 16)) {
            $this->await($request);
        }
        [$headers, $body] = explode("\r\n\r\n", $text, 2) + ['', ''];
        return (json_decode($body, true) ?? throw new \RuntimeException("A request failed:\n$text"))
            + ['headers' => $headers];
    }

    /** @return array<string, mixed> each workload's result, by its key */
    public function run(string $step, array $workloads): array
    {
        return $this->response($this->send($step, $workloads))['results'];
    }

    /** Waits until the site uses its first server again. */
    public function recover(): void
    {
        waitFor('the site to recover', function (): bool {
            $this->idleUntil(now() + 0.1);
            return $this->run('act', [new Probe('probe')])['probe'];
        });
    }

    /** Waits until one of the sockets can be read, and gives those that can. */
    public function await(mixed ...$sockets): array
    {
        return $this->idleUntil(now() + patience(), $sockets) ?: throw new \RuntimeException('A request hangs');
    }

    public function idleUntil(float $moment, array $sockets = []): array
    {
        while (($left = $moment - now()) > 0) {
            $linked = array_map(static fn (Link $link) => $link->sockets(), $this->links);
            [$readable, $none] = [array_merge($sockets, ...$linked), null];
            if (!$readable) {
                usleep((int) ($left * 1e6));
                continue;
            }
            stream_select($readable, $none, $none, (int) $left, (int) (fmod($left, 1) * 1e6));
            array_map(static fn (Link $link) => $link->forward($readable), $this->links);
            if ($ready = array_filter($sockets, static fn ($socket) => in_array($socket, $readable, true))) {
                return $ready;
            }
        }
        return [];
    }
}
