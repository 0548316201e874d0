<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Fpm;
use McProxy\Tests\Php;
use McProxy\Tests\Sandbox;

use function McProxy\Tests\now;
use function McProxy\Tests\patience;

/** A PHP-FPM on the peer or on mcproxy. Whenever this class waits, it keeps the link going. */
final class Site
{
    private Fpm $fpm;
    private string $gateUri;
    /** @var resource */
    private $gate;

    public function __construct(private string $class, string $side, private Link $link, private ?float $timeout)
    {
        // In every release, a file gives the play a host store of its own.
        $ini = ['mcproxy.local_file' => Sandbox::path('store'), 'mcproxy.servers' => "127.0.0.1:$link->port"];
        $php = match (true) {
            $side === 'ours' => Php::providing($ini),
            $class === 'Memcached' => Php::memcachedNode(),
            default => Php::oldNode(),
        };
        $this->fpm = Fpm::start(Plan::VISITS, $php, dirname(__DIR__) . '/www');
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
        $order = json_encode([
            'class' => $this->class,
            'port' => $this->link->port,
            'timeout' => $this->timeout,
            'step' => $step,
            'workloads' => array_combine(array_column($workloads, 'key'), array_map(get_class(...), $workloads)),
            'gate' => $this->gateUri,
            'gateAt' => $gateAt,
        ]);
        $request = stream_socket_client($this->fpm->nginx->uri());
        fwrite($request, 'GET /index.php?order=' . urlencode($order) . " HTTP/1.0\r\n\r\n");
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

    /** @return array{results: array<string, mixed>, calls: list<array>} see www/index.php */
    public function response(mixed $request): array
    {
        for ($text = ''; !feof($request); $text .= fread($request, 1 << 16)) {
            $this->await($request);
        }
        return json_decode(explode("\r\n\r\n", $text, 2)[1] ?? '', true)
            ?? throw new \RuntimeException("A request failed:\n$text");
    }

    /** @return array<string, mixed> each workload's result, by its key */
    public function run(string $step, array $workloads): array
    {
        return $this->response($this->send($step, $workloads))['results'];
    }

    /** Waits until one of the sockets can be read, and gives those that can. */
    public function await(mixed ...$sockets): array
    {
        return $this->idleUntil(now() + patience(), $sockets) ?: throw new \RuntimeException('A request hangs');
    }

    public function idleUntil(float $moment, array $sockets = []): array
    {
        while (($left = $moment - now()) > 0) {
            [$readable, $none] = [[...$sockets, ...$this->link->sockets()], null];
            if (!$readable) {
                usleep((int) ($left * 1e6));
                continue;
            }
            stream_select($readable, $none, $none, (int) $left, (int) (fmod($left, 1) * 1e6));
            $this->link->forward($readable);
            if ($ready = array_filter($sockets, static fn ($socket) => in_array($socket, $readable, true))) {
                return $ready;
            }
        }
        return [];
    }
}
