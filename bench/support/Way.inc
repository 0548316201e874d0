<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Cache;
use Symfony\Component\Cache\Adapter\MemcachedAdapter;
use Symfony\Component\Cache\LockRegistry;
use Symfony\Contracts\Cache\ItemInterface;

/**
 * The ways to cache a value that are compared under trouble, each with its defaults, by the names that --ways takes.
 * Another client needs only a case and an arm in fetch().
 */
enum Way: string
{
    case Plain = 'plain';
    case Symfony = 'symfony';
    case Mc = 'mc';
    case Cache = 'cache';
    case Guard = 'guard';

    private const TAGS = ['catalogue', 'prices'];

    /** Whether the targets bind it. */
    public function isOurs(): bool
    {
        return $this !== self::Plain && $this !== self::Symfony;
    }

    /** The rows about MC::get() have no counterpart in our other ways. */
    public function meets(Trouble $trouble): bool
    {
        return $trouble->remember || ($this !== self::Cache && $this !== self::Guard);
    }

    public function fetch(string $key, Trouble $trouble, \Closure $build): array
    {
        $timeout = $trouble->timeout;

        return match ($this) {
            self::Plain => self::plain(memcached(), $key, $timeout, $build),
            self::Guard => self::plain(guardedMemcached(), $key, $timeout, $build),
            self::Symfony => self::symfony($key, $timeout, $build),
            self::Mc => $trouble->remember ? \MC::remember($key, $timeout, $build) : self::mc($key, $timeout, $build),
            self::Cache => (new Cache())->remember($key, $timeout, $build, tags: self::TAGS),
        };
    }

    /** @param \Closure $delete removes the key's item, for a way that cannot mark it stale */
    public function expire(string $key, \Closure $delete): void
    {
        match ($this) {
            self::Mc => \MC::expire($key),
            self::Cache => (new Cache())->expire($key),
            default => $delete(),
        };
    }

    /** @param \Closure $delete removes the key's item, for a way that has no tags */
    public function deleteTag(\Closure $delete): void
    {
        $this === self::Cache ? (new Cache())->deleteTags([self::TAGS[0]]) : $delete();
    }

    private static function plain(object $client, string $key, int $timeout, \Closure $build): array
    {
        if (($value = $client->get($key)) === false) {
            $client->set($key, $value = $build(), $timeout);
        }
        return $value;
    }

    private static function symfony(string $key, int $timeout, \Closure $build): array
    {
        require_once 'Symfony/Component/Cache/autoload.php';
        // By default it locks its own source files, which the trials that run beside this one would share.
        LockRegistry::setFiles([ini_get('auto_prepend_file')]);
        $cache = new MemcachedAdapter(memcached());
        return $cache->get($key, static function (ItemInterface $item) use ($timeout, $build): array {
            $item->expiresAfter($timeout);
            return $build();
        });
    }

    private static function mc(string $key, int $timeout, \Closure $build): array
    {
        if (($value = \MC::get($key)) === false) {
            \MC::set($key, $value = $build(), false, $timeout);
        }
        return $value;
    }
}
