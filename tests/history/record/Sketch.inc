<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A history that is written out by hand, one call after another. Each takes a millisecond. */
final class Sketch
{
    /** @var list<Call> */
    public array $calls = [];
    private float $clock = 1.0;
    private string $worker = 'a1';
    private ?Call $running = null;

    /** The next calls are those of a worker, whose name begins with its host's. It has one long request. */
    public function on(string $worker): self
    {
        $this->worker = $worker;
        return $this;
    }

    public function after(float $seconds): self
    {
        $this->clock += $seconds;
        return $this;
    }

    /** @param mixed ...$fields those of Call. A write is acknowledged unless it has an error. */
    public function call(Verb $verb, ?\Closure $inside = null, mixed ...$fields): Call
    {
        $this->calls[] = $call = new Call($verb, ...$fields + [
            'id' => "$this->worker." . (count($this->calls) + 1),
            'host' => $this->worker[0],
            'request' => $this->worker,
            'parent' => $this->running?->id,
            'start' => $this->after(0.0005)->clock,
            'returned' => true,
            'acknowledged' => !isset($fields['error']),
        ]);
        if ($inside !== null) {
            [$outer, $worker, $this->running] = [$this->running, $this->worker, $call];
            $inside($call);
            [$this->running, $this->worker] = [$outer, $worker];
        }
        $call->end = $this->after(0.0005)->clock;
        return $call;
    }

    /** Runs the calls of another worker, in the middle of this one's. */
    public function meanwhile(string $worker, \Closure $calls): void
    {
        [$outer, $own, $this->running, $this->worker] = [$this->running, $this->worker, null, $worker];
        $calls();
        [$this->running, $this->worker] = [$outer, $own];
    }

    public function write(Verb $verb, ?string $key = null, mixed ...$fields): Call
    {
        return $this->call($verb, ...$fields + ['class' => 'Cache', 'keys' => (array) $key]);
    }

    public function set(string $key, mixed ...$fields): Value
    {
        $call = $this->write(Verb::Set, $key, ...$fields);
        return $call->values[$key] = new Value($key, $call->id);
    }

    public function get(Value|string $hitOrMissingKey, mixed ...$fields): Call
    {
        return $this->read(Verb::Get, $hitOrMissingKey, $fields);
    }

    public function remember(Value $hit, mixed ...$fields): Call
    {
        return $this->read(Verb::Remember, $hit, $fields);
    }

    /**
     * A call to remember that builds, from version 0 of row 0.
     *
     * @param ?\Closure(): ?Call $work may give the read whose value it is made from
     */
    public function build(string $key, ?\Closure $work = null, mixed ...$fields): Value
    {
        $build = fn (Call $asker) => $asker->values = [$key => $this->buildFor($asker, $work)];
        return $this->call(Verb::Remember, $build, ...$fields + ['class' => 'Cache', 'keys' => [$key]])->values[$key];
    }

    public function buildDeferred(Call $asker): Value
    {
        $this->call(Verb::EndRequest, function () use ($asker, &$value): void {
            $value = $this->buildFor($asker, null);
        });
        return $value;
    }

    /** Takes row 0 to version 1. */
    public function change(\Closure $invalidations, mixed ...$fields): Call
    {
        return $this->call(Verb::Change, $invalidations, ...$fields + ['options' => ['row' => 0, 'version' => 1]]);
    }

    private function read(Verb $verb, Value|string $found, array $fields): Call
    {
        [$key, $values] = is_string($found) ? [$found, []] : [$found->key, [$found->key => $found]];
        return $this->call($verb, ...$fields + ['class' => 'Cache', 'keys' => [$key], 'values' => $values]);
    }

    private function buildFor(Call $asker, ?\Closure $work): Value
    {
        [$key] = $asker->keys;
        $make = static function (Call $build) use ($key, $work): void {
            $source = $work === null ? null : $work();
            $build->values[$key] = new Value($key, $build->id, [0], $source === null ? [] : [$source->id]);
        };
        $fields = ['class' => $asker->class, 'keys' => [$key], 'tags' => $asker->tags, 'asker' => $asker->id];
        return $this->call(Verb::Build, $make, ...$fields)->values[$key];
    }
}
