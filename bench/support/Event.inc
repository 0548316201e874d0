<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\Memcached;

/** Something that happens to the troubled key, or to its server, from outside the site. */
enum Event
{
    /** Only mcproxy can mark a value stale. The others delete it. */
    case Expire;
    case Delete;
    /** Only Cache has tags. The others delete the key. */
    case DeleteTag;
    case Flush;
    case Stop;
    case Restart;
    case Pause;
    case Resume;
    /** Stores more values of Trouble::LARGE bytes than a server of 2 MB has room for. */
    case Flood;

    /** @return list<array{float, self}> */
    public function every(float $seconds): array
    {
        return array_map(fn (float $moment): array => [$moment, $this], range($seconds, Trouble::SECONDS, $seconds));
    }

    /** @param string $item the key's name on the server */
    public function happen(Memcached $server, Way $way, string $item): void
    {
        $delete = static fn () => $server->client()->delete($item);

        match ($this) {
            self::Expire => $way->expire(Trouble::KEY, $delete),
            self::Delete => $delete(),
            self::DeleteTag => $way->deleteTag($delete),
            self::Flush => $server->client()->request("flush_all\r\n"),
            self::Stop => $server->stop(),
            self::Restart => $server->restart(),
            self::Pause => $server->pause(),
            self::Resume => $server->resume(),
            self::Flood => self::flood($server),
        };
    }

    private static function flood(Memcached $server): void
    {
        $rest = sprintf(" 0 0 %d\r\n%s\r\n", Trouble::LARGE, str_repeat('x', Trouble::LARGE));
        for ($bytes = 0; $bytes < 2_500_000; $bytes += Trouble::LARGE) {
            $server->client()->request("set filler$bytes$rest");
        }
    }
}
