<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Cache;
use Psr\Log\LoggerInterface;

/**
 * Tells a pool's logger what failed. An outage gets one warning, however many calls it fails.
 *
 * @internal
 */
final class Log
{
    public ?LoggerInterface $logger = null;
    /** @var array<string, int> For each server, the number of the last outage that was logged. */
    private array $logged = [];

    public function __construct(private readonly Cache $cache)
    {
    }

    /** Logs the failure of the call that gave this result, if it failed, and hands the result on. */
    public function checked(mixed $result): mixed
    {
        if ($this->logger !== null && ($cause = $this->cache->lastError()) !== null && $this->isNews($cause)) {
            $this->warn('A cache call failed: {cause}', ['cause' => self::withoutKey($cause)]);
        }
        return $result;
    }

    public function badValue(string $verb, string $name, ?\Throwable $error): void
    {
        $cause = $error?->getMessage() ?? 'the marshaller refused it';
        $context = ['key' => self::digest($name), 'cause' => $cause, 'exception' => $error];
        $this->warn("Cannot $verb the value of {key}: {cause}", $context);
    }

    /** As in the extension's own log lines: a key may hold a token. */
    private static function digest(string $key): string
    {
        return 'sha256:' . substr(hash('sha256', $key), 0, 12);
    }

    /** lastError() quotes the key, which may itself have quotes. */
    private static function withoutKey(string $cause): string
    {
        $digest = static fn (array $key): string => self::digest($key[1]);

        return (string) preg_replace_callback('/"(.*)"/s', $digest, $cause);
    }

    /** The cause of a failure starts with the server's address. */
    private function isNews(string $cause): bool
    {
        foreach (Cache::stats()['servers'] as $address => ['state' => $state, 'outages' => $outage]) {
            $name = preg_quote(preg_replace('~^\w+://~', '', (string) $address), '~');
            if ($state === 'down' && preg_match("~^(\w+://)?$name\b~", $cause)) {
                $isNews = ($this->logged[$address] ?? null) !== $outage;
                $this->logged[$address] = $outage;
                return $isNews;
            }
        }
        return true;
    }

    /** @param array<string, mixed> $context */
    private function warn(string $message, array $context): void
    {
        $this->logger?->warning($message, $context + ['cache-adapter' => Adapter::class]);
    }
}
