<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Runs lines of code on pecl/memcache and on mcproxy, with and without pecl/memcache loaded, and compares. */
final class Differential
{
    /** Each line finds a connected $m, an object with no servers in $new, and $host, $port and a $closed port. */
    private const RUN = <<<'PHP'
        $class = class_exists(McProxy\Memcache::class) ? McProxy\Memcache::class : Memcache::class;
        $notes = [];
        set_error_handler(static function (int $level, string $message) use (&$notes): bool {
            if ($level !== E_DEPRECATED) {
                $notes[] = $level === E_NOTICE ? 'notice' : 'warning';
            }
            return true;
        });
        $run = static function (object $m, object $new) use ($line, $host, $port, $closed): mixed {
            // Not persistent, or pecl/memcache would remember one line's failure in the next.
            $m->addServer($host, $port, false);
            try {
                return eval("return [$line];");
            } catch (Throwable $thrown) {
                return $thrown::class;
            }
        };
        $result = json_encode($run(new $class(), new $class()), JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR);
        return implode(' ', [$result, ...array_unique($notes)]);
        PHP;

    private Memcached $server;
    private array $variables;
    private Worker $pecl;
    /** @var list<Worker> */
    private array $ours;

    public function __construct()
    {
        ErrorLog::capture();
        $this->server = Memcached::start();
        $this->variables = ['host' => $this->server->host, 'port' => $this->server->port, 'closed' => Sandbox::port()];
        $this->pecl = new Worker(Php::oldNode());
        $this->ours = [new Worker(), new Worker(new Php(['memcache', 'mcproxy']))];
    }

    /** Prints each line on which they differ, in their results or in what they store, and how many agree. */
    public function compare(string $lines): void
    {
        $agreed = 0;
        foreach (preg_split('/\n/', $lines, flags: PREG_SPLIT_NO_EMPTY) as $line) {
            $theirs = $this->run($this->pecl, $line);
            [$alone, $beside] = array_map(fn (Worker $worker) => $this->run($worker, $line), $this->ours);
            if ($alone !== $beside) {
                echo "$line\n  mcproxy alone: $alone\n  beside pecl:   $beside\n";
            } elseif ($alone !== $theirs) {
                echo "$line\n  pecl:    $theirs\n  mcproxy: $alone\n";
            } elseif (preg_match('/^"(Parse)?Error"/', $theirs)) {
                echo "$line\n  does not run\n";
            } else {
                $agreed++;
            }
        }
        echo "$agreed agree\n";
    }

    /** @return list<string> pecl/memcache's methods that the lines do not call */
    public function uncalled(string $lines): array
    {
        $isUncalled = static fn (string $method): bool => stripos($lines, "->$method(") === false;
        return array_values(array_filter($this->pecl->run('return get_class_methods("Memcache");'), $isUncalled));
    }

    private function run(Worker $worker, string $line): string
    {
        $client = $this->server->client();
        $client->request("flush_all\r\n");
        $outcome = $worker->run(self::RUN, ['line' => $line] + $this->variables);
        $outcome = str_replace([$this->variables['port'], $this->variables['closed']], ['PORT', 'CLOSED'], $outcome);

        if (!$item = $client->inspect('k')) {
            return $outcome;
        }
        // Two compressors need not give the same stream.
        $bytes = $item->flags & 2 ? 'zlib' : (strlen($item->bytes) > 40 ? md5($item->bytes) : $item->bytes);
        return "$outcome, k is $bytes with flags $item->flags" . ($item->ttl < 0 ? '' : ' and an expiry');
    }
}
