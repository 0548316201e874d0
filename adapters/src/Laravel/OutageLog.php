<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use McProxy\Cache;

/**
 * Tells Laravel's logger of each outage, once for the host.
 *
 * @internal
 */
final class OutageLog
{
    private const REMINDER_SECONDS = 3600;

    /** @var array<string, int> For each server, the number of the last outage that this object has seen. */
    private array $seen = [];

    /**
     * @param Closure(): ?\Psr\Log\LoggerInterface $logger
     * @param array<string, mixed> $options Those of the caches to be checked.
     */
    public function __construct(private readonly Closure $logger, private readonly array $options)
    {
    }

    /** After a call. Other failures, such as a damaged value, may name a key, and are not logged. */
    public function check(Cache $cache): void
    {
        if (($error = $cache->lastError()) === null) {
            return;
        }
        foreach (Cache::stats()['servers'] as $address => ['state' => $state, 'outages' => $number]) {
            // The count can lag the state for a moment, until the worker that met the outage first has looked here.
            $isNews = $state === 'down' && ($this->seen[$address] ?? 0) !== $number;

            if ($isNews && str_starts_with($error, "$address: ")) {
                $this->seen[$address] = $number;
                $this->report($address, $number, substr($error, strlen("$address: ")));
            }
        }
    }

    private function report(string $address, int $number, string $cause): void
    {
        try {
            if ($this->isFirstOnHost($address, $number)) {
                ($this->logger)()?->error("mcproxy: $address is unavailable: $cause");
            }
        } catch (\Throwable) {
            // An outage throws nothing, even with a broken logger. PHP's error log has the same line.
        }
    }

    /** Requests share nothing but the host store, in which remember() builds once while a server is out. */
    private function isFirstOnHost(string $address, int $number): bool
    {
        $host = new Cache($address, "\0outages", ['outage_ttl' => self::REMINDER_SECONDS] + $this->options);
        $isFirst = false;

        $host->remember(gethostname() . ":$number", self::REMINDER_SECONDS, function () use (&$isFirst): bool {
            return $isFirst = true;
        }, wait: 2.0);
        return $isFirst;
    }
}
