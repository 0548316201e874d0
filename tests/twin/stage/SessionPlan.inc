<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** All that a seed decides about sessions. Any four seeds in a row have each setting on one server and on two. */
final class SessionPlan
{
    public const HANDLERS = ['memcached-sessions' => 'memcached', 'memcache-sessions' => 'memcache'];
    private const VISITORS = [Newcomer::class, Shopper::class, Poller::class, Leaver::class, HastyLeaver::class];

    /** The troubles strike the first. */
    public readonly int $servers;
    public readonly bool $isStrict;
    /** @var list<Trouble> */
    public readonly array $troubles;
    private int $keys = 0;

    public function __construct(int $seed)
    {
        mt_srand($seed);
        $this->servers = 2 - $seed % 2;
        $this->isStrict = intdiv($seed, 2) % 2 === 1;
        $kinds = ['pause', mt_rand(0, 2) ? 'cut' : 'restart'];
        shuffle($kinds);
        $this->troubles = array_map(fn (string $kind) => new Trouble($kind, $this->visitor(...)), $kinds);
    }

    private function visitor(bool $isAfter): Visitor
    {
        // An id is not drawn until both of two servers are up, or chance would decide whether it meets the trouble.
        $classes = match (true) {
            $this->servers === 1 => [...self::VISITORS, EarlyRegenerator::class],
            $isAfter => [...self::VISITORS, Regenerator::class],
            default => self::VISITORS,
        };
        $class = $classes[array_rand($classes)];
        $home = mt_rand(0, 3) ? 0 : $this->servers - 1;
        return new $class(substr(strrchr($class, '\\'), 1) . ++$this->keys, $home);
    }
}
