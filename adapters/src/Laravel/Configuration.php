<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * An entry of "stores" in config/cache.php, checked.
 *
 * @internal
 */
final class Configuration
{
    /** Laravel adds "store" and "name". Connections are always kept, so "persistent_id" has nothing to do. */
    private const KEYS = [
        'driver', 'store', 'name', 'servers', 'sasl', 'persistent_id', 'prefix', 'options', 'stale', 'stale_if_error',
        'defer', 'events', 'locks', 'lock_store',
    ];

    public readonly ?string $servers;
    public readonly string $prefix;
    /** What Memcached::OPT_PREFIX_KEY puts before the prefix. */
    public readonly string $outerPrefix;
    /** @var array<string, mixed> For McProxy\Cache. */
    public readonly array $options;
    /** @var array{stale: int, staleIfError: bool, defer: bool} Named arguments of Cache::remember(). */
    public readonly array $policy;
    /** Null unless locks are being moved. */
    public readonly ?LockStage $lockStage;
    public readonly ?string $lockStore;

    /** @param array<string, mixed> $config */
    public function __construct(array $config)
    {
        array_map(self::refuseMisspelt(...), self::unknownKeys($config));
        $options = $config['options'] ?? [];
        is_array($options) || throw new \TypeError('The mcproxy store\'s "options" must be an array');

        $this->servers = StockSettings::servers($config['servers'] ?? null);
        $this->prefix = (string) ($config['prefix'] ?? '');
        $this->outerPrefix = (string) ($options[\McProxy\Memcached::OPT_PREFIX_KEY] ?? '');
        $this->options = array_filter($options, is_string(...), ARRAY_FILTER_USE_KEY)
            + StockSettings::options(array_filter($options, is_int(...), ARRAY_FILTER_USE_KEY))
            + StockSettings::login($config['sasl'] ?? [])
            + ['skip_broken_objects' => true];
        $this->policy = [
            'stale' => self::seconds($config, 'stale'),
            'staleIfError' => self::flag($config, 'stale_if_error'),
            'defer' => self::flag($config, 'defer'),
        ];
        $this->lockStore = self::lockStore($config);
        $this->lockStage = self::lockStage($config['locks'] ?? ($this->lockStore === null ? null : 'old'));
        if ($this->lockStage !== null && $this->lockStore === null) {
            throw new \ValueError('The mcproxy store\'s "locks" needs a "lock_store". Without one, remove "locks".');
        }
    }

    /**
     * @param array<string, mixed> $config
     * @return list<string>
     */
    public static function unknownKeys(array $config): array
    {
        return array_values(array_diff(array_map(strval(...), array_keys($config)), self::KEYS));
    }

    /** A key that resembles none of ours may be another package's, and so does not stop the site. */
    private static function refuseMisspelt(string $key): void
    {
        foreach (self::KEYS as $known) {
            if (levenshtein(strtolower($key), $known) <= (strlen($known) > 4 ? 2 : 1)) {
                throw new \ValueError("The mcproxy store has no setting \"$key\". Did you mean \"$known\"?");
            }
        }
        if (ini_get("mcproxy.$key") !== false) {
            throw new \ValueError("The mcproxy store has no setting \"$key\". Did you mean to put it in \"options\"?");
        }
    }

    /** @param array<string, mixed> $config */
    private static function seconds(array $config, string $name): int
    {
        $range = ['options' => ['min_range' => 0], 'flags' => FILTER_NULL_ON_FAILURE];

        return filter_var(($config[$name] ?? 0) ?: 0, FILTER_VALIDATE_INT, $range)
            ?? throw new \ValueError("The mcproxy store's \"$name\" must be a whole number of seconds, 0 or more");
    }

    /** @param array<string, mixed> $config */
    private static function flag(array $config, string $name): bool
    {
        return filter_var($config[$name] ?? false, FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE)
            ?? throw new \ValueError("The mcproxy store's \"$name\" must be true or false");
    }

    /** @param array<string, mixed> $config */
    private static function lockStore(array $config): ?string
    {
        $name = $config['lock_store'] ?? null;

        return $name === null || is_string($name)
            ? $name
            : throw new \TypeError('The mcproxy store\'s "lock_store" must be the name of another store');
    }

    private static function lockStage(mixed $name): ?LockStage
    {
        if ($name === null) {
            return null;
        }
        return (is_string($name) ? LockStage::tryFrom($name) : null)
            ?? throw new \ValueError('The mcproxy store\'s "locks" must be "old", "both" or "new"');
    }
}
