<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Someone with a session, and the oracle for it. Only its PAGES meet trouble. */
abstract class Visitor
{
    /** The page that gives it a session. */
    public const ARRIVAL = 'login';
    /** One or two pages of SessionPages, which it asks for together. */
    public const PAGES = [];
    /** The calls that the first of them makes. A trouble may begin before any of them. */
    public const CALLS = 2;

    /** @param int $home the index of the server that has its session */
    final public function __construct(public readonly string $key, public readonly int $home)
    {
    }

    /**
     * Each argument is a list of responses, as www/session.php gives them.
     *
     * @param list<array> $acts to its PAGES
     * @param list<array> $looks to its polls after the trouble, the last on a site that has recovered
     * @param list<array> $replays to a poll with its first id, if it has another by now
     * @return list<Harm>
     */
    abstract public function judge(array $acts, array $looks, array $replays): array;

    /** A login is lost if a page took its user for a stranger. An error page loses none, unless it is the last. */
    protected static function lostLogin(array $responses): array
    {
        $served = [...array_filter($responses, static fn (array $response) => $response['started']), end($responses)];
        return count(self::loggedIn($served)) < count($served) ? [Harm::LostLogin] : [];
    }

    protected static function undoneLogout(array $acts, array $later): array
    {
        return array_filter(array_column($acts, 'destroyed')) && self::loggedIn($later) ? [Harm::UndoneLogout] : [];
    }

    private static function loggedIn(array $responses): array
    {
        return array_column(array_column($responses, 'found'), 'user');
    }
}
