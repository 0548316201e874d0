<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Sixteen writers that keep turning their keys from expired to live, beside two sweepers. */
final class Crowd
{
    /** Each key is live between two turns, so finding it changed is a loss. Odd keys are left expired. */
    private const WRITE = <<<'PHP'
        $db = new memcachedb();
        $db->addServer('127.0.0.1', $port);
        $store = static fn (mixed ...$arguments) => McProxy\Tests\waitFor('a write', fn () => $db->set(...$arguments));
        mt_srand($id);

        [$live, $lost] = [[], 0];
        for ($turn = 0; $turn < 4 || !file_exists($stop); $turn++) {
            $key = "key-$id-" . $turn % 4;
            $lost += isset($live[$key]) && $db->get($key) !== $live[$key];
            $store($key, "expired $turn", 0, $past);
            usleep(mt_rand(0, 20000));
            $store($key, $live[$key] = "live $turn", 0, 0);
            usleep(mt_rand(0, 20000));
        }
        foreach ($live as $key => $value) {
            $lost += $db->get($key) !== $value;
            $key[-1] % 2 && $store($key, 'expired', 0, $past);
        }
        return $lost;
        PHP;

    /** Leaves a mark for each key that it deletes or keeps. */
    private const SWEEP = <<<'PHP'
        $db->debug = true;
        ob_start(static function (string $line) use ($progress): string {
            file_put_contents($progress, str_starts_with($line, '  ') ? $line[2] : '', FILE_APPEND);
            return '';
        }, 1);
        while (!file_exists($stop)) {
            $db->clear();
            usleep(1000);
        }
        PHP;

    private MemcacheDbServer $server;
    private Workers $writers;
    /** @var list<Worker> */
    private array $sweepers;
    private array $variables;

    public function __construct()
    {
        $this->server = MemcacheDbServer::start();
        $this->server->client()->set('db_last_timeid', (string) time(), 768);
        $this->variables = [
            'port' => $this->server->port,
            'past' => PAST,
            'stop' => Sandbox::path('stop'),
            'progress' => Sandbox::file('progress'),
        ];
        $this->writers = (new Workers(16))->begin(self::WRITE, $this->variables);
        $this->startSweepers();
    }

    /** Waits until the sweepers have looked at so many more keys. */
    public function awaitSwept(int $keys): void
    {
        $goal = strlen($this->marks()) + $keys;
        while (($marks = strlen($this->marks())) < $goal) {
            waitFor('the sweepers', fn (): bool => strlen($this->marks()) > $marks);
        }
    }

    public function replaceSweepers(): void
    {
        array_map(static fn (Worker $sweeper) => $sweeper->kill(), $this->sweepers);
        $this->startSweepers();
    }

    /** Stops them all, sweeps once more, and prints what is left. */
    public function finish(): void
    {
        touch($this->variables['stop']);
        echo array_sum($this->writers->results()), " live values lost\n";
        array_map(static fn (Worker $sweeper) => $sweeper->result(), $this->sweepers);
        echo 'The sweepers met ', count(count_chars($this->marks(), 1)) === 2 ? 'both' : 'only', " kinds of key\n";

        awaitFiled($this->server);
        $db = openDb($this->server);
        waitFor('a whole sweep', static fn (): bool => $db->clear()['complete']);
        $kinds = preg_replace(['/-\d+-[02]$/', '/-\d+-[13]$/'], ['-live', '-expired'], $this->server->keys());
        echo json_encode(array_count_values($kinds)), "\n";
    }

    private function startSweepers(): void
    {
        $start = fn (): Worker => dbWorker($this->server)->begin(self::SWEEP, $this->variables);
        $this->sweepers = [$start(), $start()];
    }

    private function marks(): string
    {
        return file_get_contents($this->variables['progress']);
    }
}
