<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\{Build, Cache};

use function McProxy\Tests\now;

/** Makes the site's calls to mcproxy, and writes each into the journal. */
final class Recorder
{
    /** @var array<string, Front> by the name that Features::allClasses() gives */
    private array $fronts;
    private Cache $counters;

    /** @param list<string> $classes */
    public function __construct(public readonly Journal $journal, array $classes)
    {
        foreach ($classes as $class) {
            $this->fronts[$class] = match ($class) {
                'MC' => new McFront(),
                'Cache' => new CacheFront(),
                'Memcached' => new MemcachedFront(),
            };
        }
        $this->counters = new Cache();
    }

    public function get(string $class, array $keys): Call
    {
        return $this->journal->record(new Call(Verb::Get, $class, $keys), function (Call $call): void {
            $call->values = $this->fronts[$call->class]->get($call);
            $call->error = $this->error($call);
        });
    }

    /**
     * @param list<string> $lateTags are named at the end of the build
     * @param \Closure(Value): void $fill does the builder's work for one value
     */
    public function remember(Call $call, array $lateTags, \Closure $fill): Call
    {
        $builder = fn (array $keys, ?Build $terms = null) => $this->build($call, $keys, $lateTags, $terms, $fill);
        return $this->journal->record($call, function (Call $call) use ($builder): void {
            $call->values = $this->fronts[$call->class]->remember($call, $builder);
            $call->error = $this->error($call);
        });
    }

    public function write(Verb $verb, string $class, array $keys = [], array $tags = []): Call
    {
        return $this->journal->record(new Call($verb, $class, $keys, $tags), function (Call $call): void {
            $call->values = $call->verb->stores() ? self::blanks($call) : [];
            $this->journal->save();
            $result = $this->fronts[$call->class]->write($call);
            $call->error = $this->error($call);
            // False from delete or expire, with no error, says only that there was no value.
            $wasMissing = $call->error === null && $call->keys && $call->verb->invalidates();
            $call->acknowledged = $result || $wasMissing;
        });
    }

    public function increment(string $key): void
    {
        $this->journal->record(new Call(Verb::Increment, 'Cache', [$key]), function (Call $call) use ($key): void {
            $this->journal->save();
            $call->values = array_filter([$key => $this->counters->increment($key)]);
            $call->error = $this->counters->lastError();
            $call->acknowledged = $call->values !== [];
        });
    }

    /** Holds a lock for a moment, if it is free. */
    public function tryLock(string $name): void
    {
        $lock = $this->counters->lock($name, Front::TTL);
        $options = ['lock' => $name, 'asked_at' => now()];
        if ($lock->acquire()) {
            $work = static fn () => chance(0.3) ? $lock->refresh(Front::TTL) : usleep(500);
            $this->journal->record(new Call(Verb::Hold, options: $options), $work);
        }
        // Even one that was not acquired, which must change nothing.
        $lock->release();
    }

    /** Sleeps, as for a query. By default it is a quick one. */
    public function wait(?float $seconds = null): void
    {
        $this->journal->record(new Call(Verb::Wait), static function () use ($seconds): void {
            // On a busy machine the time can be over before the process has been put to sleep, which is no wait.
            for ($sleeps = getrusage()['ru_nvcsw']; getrusage()['ru_nvcsw'] === $sleeps;) {
                usleep($seconds === null ? mt_rand(100, 1500) : (int) ($seconds * 1e6));
            }
        });
    }

    public function endRequest(): void
    {
        $this->journal->record(new Call(Verb::EndRequest, 'Cache'), static fn () => Cache::endRequest());
        $this->journal->endRequest();
    }

    private function build(Call $asker, array $keys, array $lateTags, ?Build $terms, \Closure $fill): array
    {
        $build = new Call(Verb::Build, $asker->class, $keys, [...$asker->tags, ...$lateTags], asker: $asker->id);
        $this->journal->record($build, static function (Call $build) use ($lateTags, $terms, $fill): void {
            array_map($fill, $values = self::blanks($build));
            $terms?->tag(...$lateTags);
            $build->values = $values;
        });
        $this->journal->save();
        return $build->values;
    }

    private function error(Call $call): ?string
    {
        $error = $this->fronts[$call->class]->lastError();
        return str_contains($error ?? '', QueryFailed::MESSAGE) ? null : $error;
    }

    /** @return array<string, Value> */
    private static function blanks(Call $origin): array
    {
        $values = array_map(static fn (string $key) => new Value($key, $origin->id), $origin->keys);
        return array_combine($origin->keys, $values);
    }
}
