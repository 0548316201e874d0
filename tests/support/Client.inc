<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A bare text-protocol client, to plant and inspect items without the extension. Keys are sent as given. */
final class Client
{
    /** @var ?resource */
    private $socket = null;

    public function __construct(private string $uri)
    {
    }

    /** @param int|float $flags a float where they are too large for a 32-bit PHP */
    public function set(string $key, string $bytes, int|float $flags = 0, int $ttl = 0): void
    {
        $reply = $this->request(sprintf("set %s %.0f %d %d\r\n%s\r\n", $key, $flags, $ttl, strlen($bytes), $bytes));
        if ($reply !== "STORED\r\n") {
            throw new \RuntimeException("Cannot store $key: $reply");
        }
    }

    /** Stores the envelope that set() wrote $age seconds ago. It is stale once $age passes $timeout. */
    public function plant(string $key, mixed $value, int $timeout = 60, int $age = 0, array $fields = []): void
    {
        $life = 2 * $timeout;
        $envelope = ['_dc_cache' => $value, '_dc_life_end' => time() - $age + $life, '_dc_cache_time' => $life];
        $this->set($key, serialize(array_replace($envelope, $fields)), 1, $life);
    }

    /** Bytes and flags, from any server. */
    public function get(string $key): ?Item
    {
        $found = preg_match('/^VALUE \S+ (\d+) (\d+)\r\n/', $reply = $this->request("get $key\r\n"), $head);
        return $found ? new Item(substr($reply, strlen($head[0]), (int) $head[2]), (int) $head[1]) : null;
    }

    /** The same with cas and TTL, from memcached itself. */
    public function inspect(string $key): ?Item
    {
        $reply = $this->request("mg $key v f c t\r\n");
        if (!preg_match('/^VA \d+ f(\d+) c(\d+) t(-?\d+)\r\n/', $reply, $head)) {
            return $reply === "EN\r\n" ? null : throw new \RuntimeException("Cannot inspect $key: $reply");
        }
        return new Item(substr($reply, strlen($head[0]), -2), (int) $head[1], (int) $head[2], (int) $head[3]);
    }

    public function delete(string $key): bool
    {
        return $this->request("delete $key\r\n") === "DELETED\r\n";
    }

    /** @return list<string> every key in a memcached, sorted */
    public function keys(bool $withLeases = false): array
    {
        $dump = waitFor('the crawler', function (): ?string {
            $reply = $this->request("lru_crawler metadump hash\r\n");
            return str_starts_with($reply, 'BUSY') ? null : $reply;
        });
        preg_match_all('/^key=(\S+)/m', $dump, $matches);
        // A fence is no item of the program's, and nor is a guard's lease.
        $ours = $withLeases ? '/^mcproxy:fence:/' : '/^(mcproxy:fence|mcp1:g):/';
        $keys = preg_grep($ours, array_map(rawurldecode(...), $matches[1]), PREG_GREP_INVERT);
        sort($keys, SORT_STRING);
        return $keys;
    }

    /** @return array<string, int|string> */
    public function stats(): array
    {
        preg_match_all('/^STAT (\S+) (.*)\r$/m', $this->request("stats\r\n"), $matches);
        $typed = static fn (string $value) => (string) (int) $value === $value ? (int) $value : $value;
        return array_combine($matches[1], array_map($typed, $matches[2]));
    }

    /** Sends one request, line ends included, and gives its whole reply. */
    public function request(string $bytes): string
    {
        $this->send($bytes);
        $reply = '';
        $isDump = str_starts_with($bytes, 'lru_crawler metadump');
        do {
            $reply .= $line = @fgets($this->socket) ?: $this->fail();
            if (preg_match('/^(?:VALUE \S+ \d+|VA) (\d+)/', $line, $head)) {
                $reply .= stream_get_contents($this->socket, (int) $head[1] + 2);
            }
        } while (preg_match('/^(VALUE |STAT |ITEM |key=)/', $line) || ($isDump && $line === "OK\r\n"));

        // After an error, more of them may follow for the same request.
        if (str_contains($line, 'ERROR')) {
            $this->disconnect();
        }
        return $reply;
    }

    /** Sends a request that has no reply. */
    public function send(string $bytes): void
    {
        $options = stream_context_create(['socket' => ['tcp_nodelay' => true]]);
        $this->socket ??= @stream_socket_client($this->uri, context: $options) ?: $this->fail();
        stream_set_timeout($this->socket, patience());
        @fwrite($this->socket, $bytes) ?: $this->fail();
    }

    /** Sends a request and stays on the processor until its reply has come, so that this process never waits. */
    public function spin(string $bytes): void
    {
        $this->send($bytes);
        $deadline = now() + patience();
        do {
            $read = now() < $deadline ? [$this->socket] : $this->fail();
        } while (!stream_select($read, $none, $none, 0));
        fgets($this->socket);
    }

    public function disconnect(): void
    {
        $this->socket = null;
    }

    private function fail(): never
    {
        $this->disconnect();
        throw new \RuntimeException("No answer from $this->uri");
    }
}
