<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use function McProxy\Tests\now;

/**
 * One process's record of its calls. It is saved before each thing that others can come to see, so a kill may cost the
 * last reads, but leaves nothing unexplained.
 */
final class Journal
{
    /** @var resource */
    private $file;
    private int $calls = 0;
    private int $requests = 0;
    /** @var array<string, Call> the outermost first */
    private array $running = [];
    /** @var list<Call> */
    private array $unsaved = [];

    public function __construct(string $directory, private string $worker, private string $host = '')
    {
        $this->file = fopen("$directory/$worker", 'x');
    }

    /** @return list<Call> the calls of all the journals in a directory, each as it was last saved */
    public static function readAll(string $directory): array
    {
        $calls = [];
        foreach (glob("$directory/*") as $path) {
            // What follows the last line end was cut short by a kill.
            foreach (explode("\n", file_get_contents($path), -1) as $line) {
                foreach (unserialize($line) as $fields) {
                    $call = new Call(...$fields);
                    $calls[$call->id] = $call;
                }
            }
        }
        return array_values($calls);
    }

    /** @param \Closure(Call): mixed $work makes the call, and fills in its outcome */
    public function record(Call $call, \Closure $work): Call
    {
        $this->begin($call);
        try {
            $work($call);
            $call->returned = true;
        } finally {
            $call->end = now();
            $this->unsaved[] = array_pop($this->running);
        }
        return $call;
    }

    public function save(): void
    {
        // Without the names of the fields, a record is half as long.
        $fields = static fn (Call $call) => array_values((array) $call);
        fwrite($this->file, serialize(array_map($fields, [...$this->unsaved, ...$this->running])) . "\n");
        $this->unsaved = [];
    }

    public function endRequest(): void
    {
        $this->save();
        $this->requests++;
    }

    private function begin(Call $call): void
    {
        $call->id = "$this->worker." . ++$this->calls;
        $call->host = $call->host ?: $this->host;
        $call->request = "$this->worker/$this->requests";
        $call->parent = array_key_last($this->running);
        $this->running[$call->id] = $call;
        $call->start = now();
    }
}
