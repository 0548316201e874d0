<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\{CacheServer, Memcached, Relay, Shadow, Twemproxy};

/** The servers, and each host's way to them. */
final class Network
{
    /** The host that can be cut off. */
    public const FAR_HOST = 'a';

    /** @var list<CacheServer> */
    private array $servers;
    /** @var list<Memcached> */
    private array $stores;
    /** @var list<Relay> */
    private array $links = [];
    /** @var list<Relay> */
    private array $broken = [];

    public function __construct(Features $features, private Journal $journal, ?Defect $defect)
    {
        // One thread that serves each connection one command in turn lets other clients into the middle of a batch.
        $turns = $features->has('tokens') ? ['-t', '1', '-R', '1'] : [];
        // Nothing is evicted, so the threads that prepare for it would only take time.
        $start = static fn () => Memcached::start('-o', 'no_lru_maintainer,no_lru_crawler', ...$turns);
        $this->stores = $servers = $features->has('one server') ? [$start()] : [$start(), $start()];
        if ($defect !== null) {
            $servers = array_map(static fn (Memcached $store) => DefectiveProxy::before($store, $defect), $servers);
        }
        $this->servers = $features->has('twemproxy') ? [Twemproxy::before(...$servers)] : $servers;
        if (!$features->has('no cuts')) {
            $this->links = array_map(Relay::before(...), $this->servers);
        }
    }

    public function settings(string $host): array
    {
        $servers = $host === self::FAR_HOST && $this->links ? $this->links : $this->servers;
        $addresses = array_map(static fn (CacheServer $server) => $server->address(), $servers);
        return [
            'mcproxy.servers' => implode(',', $addresses),
            // This places keys by the order of the servers, on which the hosts agree, and not by their addresses.
            'memcache.hash_strategy' => 'standard',
        ];
    }

    /** How many steps of the site's counter went by incr. */
    public function shadowSteps(): int
    {
        return array_sum(array_map((new Shadow(Catalog::COUNTER))->steps(...), $this->stores));
    }

    public function isCut(): bool
    {
        return $this->broken !== [];
    }

    /** Cuts the far host off from some of the servers, or from all. */
    public function cut(): void
    {
        $this->broken = someOf($this->links, mt_rand(1, count($this->links)));
        $this->note(Verb::Cut, static fn (Relay $link) => $link->stop());
    }

    public function heal(): void
    {
        $this->note(Verb::Heal, static fn (Relay $link) => $link->restart());
        $this->broken = [];
    }

    private function note(Verb $verb, \Closure $action): void
    {
        $this->journal->record(new Call($verb, host: self::FAR_HOST), fn () => array_map($action, $this->broken));
    }
}
