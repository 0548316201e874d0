<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Stands in for the configuration endpoint of ElastiCache or Memorystore. */
final class Endpoint extends ScriptedServer
{
    public static function naming(Server ...$nodes): self
    {
        return self::serving(EndpointService::class)->announce(...$nodes);
    }

    public function address(): string
    {
        return $this->tlsPort ? "discover+tls://$this->host:$this->tlsPort" : "discover://$this->host:$this->port";
    }

    public function announce(Server ...$nodes): self
    {
        $entry = static fn (Server $node) => "$node->host|$node->host|" . ($node->tlsPort ?? $node->port);
        return $this->answer(self::reply(implode(' ', array_map($entry, $nodes))));
    }

    /** From now on, whatever it is asked. With an empty string it hangs. */
    public function answer(string $bytes): self
    {
        $this->call('setReply', $bytes);
        return $this;
    }

    public function delay(float $seconds): self
    {
        $this->call('setDelay', $seconds);
        return $this;
    }

    public static function reply(string $nodes): string
    {
        return sprintf("CONFIG cluster 0 %d\r\n1\n%s\n\r\nEND\r\n", strlen($nodes) + 3, $nodes);
    }
}
