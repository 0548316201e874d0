<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Fpm, Memcached, Php, Relay, Response, Sandbox};

/** Debian's WordPress under nginx and FPM, with a database and a memcached of its own. */
final class WordPress
{
    private const PAGES = __DIR__ . '/../pages/wordpress';
    private const EXTENSIONS = ['opcache', 'mysqlnd', 'mysqli', 'ctype', 'iconv', 'dom', 'xml'];
    private const ORIGINAL = 'original';

    public readonly Memcached $memcached;
    public readonly ?Relay $relay;
    /** @var list<Fpm> */
    private array $hosts;
    private string $root;

    /**
     * Starts from a copy of what install() made.
     *
     * @param array<string, scalar> $ini
     * @param ?float $delay seconds that a relay adds to each round trip; null for no relay
     */
    public function __construct(
        MariaDb $database,
        string $dropIn,
        string $client,
        array $ini,
        ?float $delay,
        int $hosts = 1,
        bool $isTimed = false,
    ) {
        $database->copy(self::ORIGINAL, $name = uniqid('site'));
        $this->memcached = quietMemcached();
        $this->relay = $delay === null ? null : Relay::before($this->memcached, $delay);

        $root = $this->root = self::root($database, $name, ($this->relay ?? $this->memcached)->address());
        $class = $isTimed ? TimedMemcache::class : 'Memcache';
        $code = str_replace('new Memcache()', "new $class()", file_get_contents($dropIn));
        file_put_contents("$root/object-cache.php", $code);
        $clients = $client === 'memcached' ? ['igbinary', 'msgpack', $client] : [$client];
        $php = new Php([...self::EXTENSIONS, ...$clients], $ini + ['opcache.validate_timestamps' => 0]);
        $rewrite = 'location / { try_files /none /index.php$is_args$args; }';
        $start = static fn (): Fpm => Fpm::start($hosts > 1 ? 8 : 2, $php, $root, nginx: $rewrite);
        $this->hosts = array_map($start, range(1, $hosts));
    }

    public static function dropIn(): string
    {
        if (!is_file($dropIn = (string) getenv('MCPROXY_DROP_IN'))) {
            fwrite(STDERR, "Name wp-memcached's object-cache.php: scripts/bench --drop-in=FILE wordpress\n");
            exit(2);
        }
        return $dropIn;
    }

    /** @return list<string> the URLs to visit */
    public static function install(MariaDb $database): array
    {
        $database->query('CREATE DATABASE ' . self::ORIGINAL);
        $root = self::root($database, self::ORIGINAL, '');
        $output = run(...[...(new Php(self::EXTENSIONS, ['log_errors' => 1]))->command(PHP_BINARY), "$root/seed.php"]);
        return json_decode($output) ?? throw new \RuntimeException("WordPress was not installed:\n$output");
    }

    public function page(string $url, int $host = 0): string
    {
        $response = $this->hosts[$host]->get($url, '127.0.0.1');
        if ($response->status !== 200) {
            throw new \RuntimeException("$url gave status $response->status:\n$response->body");
        }
        return $response->body;
    }

    /** @return array{array<string, int>, string} the counts of a view of a timed site, and the page */
    public function view(string $url): array
    {
        $log = new RequestLog("$this->root/requests.log", $this->memcached);
        $page = $this->page($url);
        return [$log->sums(1), $page];
    }

    /** @return list<string> the bodies of so many requests at once, spread over the hosts */
    public function crowd(string $url, int $count): array
    {
        $connect = fn (int $number) => stream_socket_client($this->hosts[$number % count($this->hosts)]->nginx->uri());
        $sockets = array_map($connect, range(1, $count));
        foreach ($sockets as $socket) {
            fwrite($socket, "GET $url HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n");
        }
        return array_map(static fn ($socket): string => Response::parse(stream_get_contents($socket))->body, $sockets);
    }

    /** The calls that the guard has made wait so far, on all hosts. */
    public function waits(): int
    {
        return array_sum(array_map(fn (int $host) => (int) $this->page('/waits.php', $host), array_keys($this->hosts)));
    }

    /** @param 'comment'|'edit' $kind */
    public function change(string $kind, string $url, string $text): void
    {
        $this->page('/change.php?' . http_build_query(compact('kind', 'url', 'text')));
    }

    /** The document root, which is also the content directory. */
    private static function root(MariaDb $database, string $name, string $cache): string
    {
        $root = Sandbox::directory('wordpress');
        foreach ([...glob(self::PAGES . '/*.php'), self::PAGES . '/../CacheTime.php'] as $page) {
            copy($page, "$root/" . basename($page));
        }
        symlink('/usr/share/wordpress/wp-content/themes', "$root/themes");
        file_put_contents("$root/site.json", json_encode([$database->host, $name, $cache]));
        return $root;
    }
}
