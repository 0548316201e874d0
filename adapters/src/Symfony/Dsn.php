<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Adapter\InvalidPoolArgument;

/**
 * A pool's servers, any of which may be a DSN of Symfony's memcached adapter.
 *
 * @internal
 */
final class Dsn
{
    private const FORM = '~^memcached:(?://)?(?:(?<login>[^@?]*)@)?(?<host>[^?]*?)(?:/(?<weight>\d+))?'
        . '(?:\?(?<query>.*))?$~sD';

    /** As in mcproxy.servers, which null means. */
    public ?string $servers = null;
    /** @var array<string, string> Options of McProxy\Cache, for the servers that have no login of their own. */
    public array $login = [];
    public string $prefix = '';

    /** @param string|list<string>|null $servers */
    public function __construct(#[\SensitiveParameter] string|array|null $servers)
    {
        if ($servers !== null) {
            $entries = is_array($servers) ? $servers : preg_split('~\s*,\s*~', trim($servers));
            $this->servers = implode(',', array_merge(...array_map($this->read(...), array_values($entries))));
        }
    }

    /** @return list<string> Addresses. "memcached:11211" is one already: a host of that name. */
    private function read(#[\SensitiveParameter] string $entry): array
    {
        if (!preg_match('~^memcached:[/?]~', $entry) || !preg_match(self::FORM, $entry, $dsn, PREG_UNMATCHED_AS_NULL)) {
            return [$entry];
        }
        // The extension reads this form itself, and keeps its login for that server alone.
        if (preg_match('~^memcached://[^/?]*[^/?@]$~D', $entry)) {
            return [$entry];
        }
        parse_str($dsn['query'] ?? '', $query);
        $query = array_change_key_case($query);
        $hosts = $query['host'] ?? [];
        if (!is_array($hosts) || ($hosts === [] && $dsn['host'] === '')) {
            throw new InvalidPoolArgument('A memcached DSN needs a host, a path, or "host[...]" in its query');
        }
        if ($dsn['login']) {
            [$user, $password] = array_map(rawurldecode(...), explode(':', $dsn['login'], 2)) + [1 => ''];
            $this->login = ['username' => $user, 'password' => $password];
        }
        $this->prefix = $query['prefix_key'] ?? $this->prefix;
        if ($dsn['host'] !== '') {
            $hosts = [$dsn['host'] => $dsn['weight'] ?? $query['weight'] ?? 1] + $hosts;
        }
        return array_map(self::address(...), array_keys($hosts), $hosts);
    }

    private static function address(string|int $host, mixed $weight): string
    {
        // In a query, Symfony writes a socket with a colon at its end.
        $host = rtrim((string) $host, ':/');
        $isSocket = str_starts_with($host, '/');
        $port = preg_match('/:\d+$/D', $host) ? '' : ($isSocket ? ':0' : ':11211');

        return $host . $port . ((int) $weight > 1 ? ':' . (int) $weight : '');
    }
}
