<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** MediaWiki's memcached back end, which times its set-up and its Memcached object's calls. */
final class TimedCache extends \MemcachedPeclBagOStuff
{
    public function __construct(array $params)
    {
        CacheTime::start();
        parent::__construct($params);
        CacheTime::stop();

        $this->client = new class ($this->client) {
            public function __construct(private \Memcached $client)
            {
            }

            public function __call(string $method, array $arguments): mixed
            {
                CacheTime::start();
                $result = $this->client->$method(...$arguments);
                CacheTime::stop();
                return $result;
            }
        };
    }
}
