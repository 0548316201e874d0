<?php

declare(strict_types=1);

use McProxy\Tests\{Item, Memcached, Php, Sandbox, Worker};

/** Real runs of messenger:consume, on a queue in SQLite. */
final class MessengerTest extends PHPUnit\Framework\TestCase
{
    private const EXTENSIONS = ['mcproxy', 'ctype', 'dom', 'iconv', 'intl', 'mbstring', 'pdo', 'pdo_sqlite', 'xml'];

    public function testAWorkerKeepsItsMemoryFlatAndLeavesNoLease(): void
    {
        $server = Memcached::start();
        $worker = $this->worker($server);
        $worker->begin('
            $site = $GLOBALS["site"];
            $site->getContainer()->get("bus")->dispatch(new Job(0));
            return [$site->console("messenger:consume queue --limit=10000 --quiet")[0], Jobs::$done];
        ');
        $memory = array_map(static fn () => $worker->result(), range(1, 10));
        $this->assertSame([0, 10000], $worker->result());
        $this->assertLessThan(64 << 10, max($memory) - $memory[0]);

        // The worker is still alive, so it was not its end that gave these up.
        $keys = preg_grep('/^mcp1:g:|:=[^:]+$/', $server->client()->keys(withLeases: true));
        $items = array_map($server->client()->get(...), $keys);
        $ends = array_map(static fn (?Item $item) => $item ? self::leaseEnd($item) : 0.0, $items);
        $this->assertGreaterThan(10000, count($ends));
        $this->assertSame(0.0, max($ends));
        $this->assertGreaterThan(0, $worker->run('return McProxy\Cache::stats()["worker"]["guarded_misses"];'));
        $worker->close();
    }

    public function testAnEarlyRebuildGoesOverTheBus(): void
    {
        $worker = $this->worker(Memcached::start());
        $this->assertSame([1, 1, 1, 2], $worker->run('
            $site = $GLOBALS["site"];
            [$pool, $callback] = array_map($site->getContainer()->get(...), ["early", Versions::class]);
            $seen = [$pool->get("k", $callback), $pool->get("k", $callback, INF), $pool->getItem("k")->get()];
            $site->console("messenger:consume queue --limit=1 --time-limit=30 --quiet");
            return [...$seen, $pool->getItem("k")->get()];
        '));
        $worker->close();
    }

    /** The field lease_end of docs/format.md. A lease that was given up has none. */
    private static function leaseEnd(Item $item): float
    {
        $fields = unpack('v', $item->bytes, 1)[1];
        return $fields & 1 << 6 ? unpack('e', $item->bytes, 3 + 8 * substr_count(decbin($fields & 63), '1'))[1] : 0;
    }

    private function worker(Memcached $server): Worker
    {
        $ini = ['mcproxy.servers' => $server->address(), 'mcproxy.guard_misses' => '2ms'];
        $worker = new Worker(new Php(self::EXTENSIONS, $ini));
        $worker->run(
            'require $file; $GLOBALS["site"] = new Site($directory, Jobs::configure(...));',
            ['file' => __DIR__ . '/../symfony/Jobs.inc', 'directory' => Sandbox::directory('site')]
        );
        return $worker;
    }
}
