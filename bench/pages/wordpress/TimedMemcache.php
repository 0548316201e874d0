<?php

declare(strict_types=1);

namespace McProxy\Bench;

/**
 * Stands between the drop-in and Memcache, and times its calls. With bench.peer_options, which names options of
 * Memcached and their values as a query string, it makes the same calls on a persistent Memcached instead.
 */
final class TimedMemcache
{
    private \Memcache|\Memcached $client;

    public function addServer(string $host, int $port, mixed ...$others): void
    {
        parse_str((string) get_cfg_var('bench.peer_options'), $options);
        CacheTime::start();
        $this->client = $options ? new \Memcached('bench') : new \Memcache();
        if (!$options) {
            $this->client->addServer($host, $port, ...$others);
        } elseif ($this->client->isPristine()) {
            $this->client->setOptions(array_map(intval(...), $options));
            $this->client->addServer($host, $port);
        }
        CacheTime::stop();
    }

    /** The drop-in tells a miss by $flags, which only a hit sets. */
    public function get(string|array $key, mixed &$flags = null): mixed
    {
        CacheTime::start();
        if ($this->client instanceof \Memcache) {
            $value = $this->client->get($key, $flags);
        } else {
            $value = is_array($key) ? $this->client->getMulti($key) : $this->client->get($key);
            $flags = $this->client->getResultCode() === \Memcached::RES_SUCCESS ? 0 : $flags;
        }
        CacheTime::stop();
        return $value;
    }

    public function __call(string $method, array $arguments): mixed
    {
        if ($this->client instanceof \Memcached && !method_exists($this->client, $method)) {
            return true;
        }
        if (count($arguments) === 4) {
            // A write. The drop-in gives false for its flags, and Memcached takes none.
            array_splice($arguments, 2, 1, $this->client instanceof \Memcache ? [0] : []);
        }
        CacheTime::start();
        $result = $this->client->$method(...$arguments);
        CacheTime::stop();
        return $result;
    }
}
