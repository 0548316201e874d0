<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Fpm, Memcached, Php, Response, Sandbox};

/** Debian's MediaWiki under nginx and FPM, with an SQLite database and a memcached of its own. */
final class MediaWiki
{
    public const HEAVY = 'Heavy';
    public const ARTICLES = ['Short', 'Medium', 'Long'];
    /** How often each page uses the template. */
    private const LENGTHS = [self::HEAVY => 2000, 'Short' => 20, 'Medium' => 80, 'Long' => 300];
    private const SCRIPTS = '/usr/share/mediawiki/maintenance';
    private const EXTENSIONS = [
        'opcache', 'pdo', 'pdo_sqlite', 'ctype', 'iconv', 'intl', 'mbstring', 'fileinfo', 'dom', 'xml', 'xmlreader',
    ];
    /** What differs between two views of one page: the request's ID and duration, and the time of the parse. */
    private const VOLATILE = '/"wgRequestId":\s*"\w+"|"wgBackendResponseTime":\s*\d+|(?<= and timestamp )\d{14}/';

    private string $root;
    private Memcached $memcached;
    private Php $php;
    private ?Fpm $fpm = null;
    private int $edition = 0;

    /**
     * @param string $original what install() made, which is copied
     * @param 'memcached'|'mcproxy' $client
     * @param array<string, scalar> $ini
     * @param array<string, scalar> $cache parameters for the entry in $wgObjectCaches
     */
    public function __construct(
        string $original,
        string $client,
        array $ini = [],
        array $cache = [],
        private int $workers = 1,
    ) {
        $this->root = Sandbox::directory('mediawiki');
        run('cp', '-R', "$original/.", $this->root);
        $settings = "$this->root/LocalSettings.php";
        file_put_contents($settings, str_replace($original, $this->root, file_get_contents($settings)));

        $this->memcached = quietMemcached();
        $cache += ['class' => 'MemcachedPeclBagOStuff', 'servers' => [$this->memcached->address()]];
        file_put_contents("$this->root/cache.json", json_encode($cache));

        $ini += ['opcache.validate_timestamps' => 0, 'max_execution_time' => 0];
        $this->php = $client === 'mcproxy'
            ? Php::providing($ini, ...self::EXTENSIONS)
            : Php::memcachedNode($ini, ...self::EXTENSIONS);
        $this->restartPhp();
    }

    /** @return string the directory of a wiki that has its pages */
    public static function install(): string
    {
        $root = Sandbox::directory('mediawiki');
        run('cp', '-R', __DIR__ . '/../pages/mediawiki/.', __DIR__ . '/../pages/CacheTime.php', $root);
        $php = new Php(self::EXTENSIONS, ['opcache.enable_cli' => 0]);
        run('env', "MW_CONFIG_FILE=$root/LocalSettings.php", ...$php->command(PHP_BINARY), ...[
            self::SCRIPTS . '/install.php', '--dbtype=sqlite', "--dbpath=$root/data", "--confpath=$root",
            '--server=http://127.0.0.1', '--scriptpath=', '--skins=Vector', '--pass=' . bin2hex(random_bytes(16)),
            'Bench', 'Admin',
        ]);
        file_put_contents("$root/cache.json", json_encode(['class' => 'EmptyBagOStuff']));

        self::edit($php, $root, 'Template:Row', self::template(0));
        foreach (self::LENGTHS as $title => $length) {
            $rows = array_map(static fn (int $number): string => "* {{Row|$number}}\n", range(1, $length));
            self::edit($php, $root, $title, implode($rows));
        }
        return $root;
    }

    /** This empties opcache and the host store, and so all that the guard has learned. */
    public function restartPhp(): void
    {
        $this->stopPhp();
        $this->fpm = Fpm::start($this->workers, $this->php, $this->root);
    }

    public function stopPhp(): void
    {
        $this->fpm?->nginx->stop();
        $this->fpm?->stop();
    }

    public function flush(): void
    {
        $this->memcached->client()->request("flush_all\r\n");
    }

    /** MediaWiki dates parses and invalidations in whole seconds, so each is given a second of its own. */
    public function editTemplate(): void
    {
        sleep(1);
        self::edit($this->php, $this->root, 'Template:Row', self::template(++$this->edition));
        run(...self::script($this->php, $this->root, 'runJobs.php', '--type=htmlCacheUpdate'));
        sleep(1);
    }

    /**
     * Sends requests for a page at once. It throws if one fails, or shows an old edition of the template.
     *
     * @return array{array<string, int>, list<string>} the sums of their counts and microseconds of CPU time, and a
     *     hash of each page
     */
    public function view(string $title, int $requests = 1): array
    {
        $log = new RequestLog("$this->root/requests.log", $this->memcached);
        $sockets = array_map(fn () => stream_socket_client($this->fpm->nginx->uri()), range(1, $requests));
        foreach ($sockets as $socket) {
            fwrite($socket, "GET /index.php?title=$title HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n");
        }
        $hashes = array_map(fn ($socket) => $this->hash(Response::parse(stream_get_contents($socket))), $sockets);
        return [$log->sums($requests), $hashes];
    }

    /** @return array{site: string, figures: array<string, string>} as the status page shows it */
    public function costliestSite(): array
    {
        $example = var_export(dirname(__DIR__, 2) . '/examples/status.php', true);
        $this->fpm->page('status.php', "\$_SERVER['MCPROXY_STATUS_ACCESS'] = 'granted'; require $example;");
        $page = $this->fpm->get('/status.php')->body;
        if (!preg_match('~Costliest sites.*?<h3>(.*?)</h3>(.*?)</dl>~s', $page, $card)) {
            throw new \RuntimeException("The status page has no site:\n$page");
        }
        preg_match_all('~<dt>(.*?)</dt> <dd>(.*?)</dd>~', $card[2], $figures);
        return ['site' => strip_tags($card[1]), 'figures' => array_combine($figures[1], $figures[2])];
    }

    private function hash(Response $response): string
    {
        $page = str_replace("edition $this->edition.", '', $response->body, $found);
        if ($response->status !== 200 || $found === 0) {
            $excerpt = substr(strip_tags($response->body), 0, 2000);
            throw new \RuntimeException("A page with status $response->status lacks the last edit:\n$excerpt");
        }
        return md5(preg_replace(self::VOLATILE, '', $page));
    }

    private static function template(int $edition): string
    {
        return "'''{{{1}}}''' [[Page {{{1}}}]] ''edition $edition.'' {{lc:AB{{{1}}}}} "
            . '<span class="number">{{formatnum:{{{1}}}}}</span>';
    }

    private static function edit(Php $php, string $root, string $title, string $text): void
    {
        $input = Sandbox::file('page.txt', $text);
        run('sh', '-c', 'exec "$@" <"$0"', $input, ...self::script($php, $root, 'edit.php', $title));
    }

    /** @return list<string> the command for one of MediaWiki's maintenance scripts */
    private static function script(Php $php, string $root, string $name, string $argument): array
    {
        $command = [...$php->command(PHP_BINARY), '-d', 'opcache.enable_cli=0', self::SCRIPTS . "/$name"];
        return [...$command, "--conf=$root/settings.php", $argument];
    }
}
