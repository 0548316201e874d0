<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** When a host repairs the missed writes of Memcached. Its items have no time, so a repair may remove any. */
final class RawRepairs
{
    /** @var array<string, array<string, Call>> by key and id */
    private array $missed = [];
    /** @var array<string, array<string, float>> by key and id, the moment by which a missed write was repaired */
    private array $repaired = [];

    public function __construct(History $history)
    {
        $added = $pending = [];
        foreach ($history->calls as $call) {
            foreach ($call->class === 'Memcached' ? $call->keys : [] as $key) {
                if ($call->isMissed() && !isset($added[$call->request][$key])) {
                    $this->missed[$key][$call->id] = $pending[$call->host][$key][$call->id] = $call;
                } elseif ($call->returned && $call->error === null) {
                    $pending[$call->host][$key] = $this->repairBy($call, $key, $pending[$call->host][$key] ?? []);
                }
                if ($call->verb === Verb::Add && $call->acknowledged) {
                    $added[$call->request][$key] = true;
                }
            }
            foreach ($call->verb === Verb::FullRepair ? $pending[$call->host] ?? [] : [] as $key => $writes) {
                $pending[$call->host][$key] = $this->repairBy($call, $key, $writes);
            }
        }
    }

    /** A key that the request had taken by add is a lock, which may have another holder by the time of a repair. */
    public function spares(Call $write, string $key): bool
    {
        return $write->class === 'Memcached' && $write->isMissed() && !isset($this->missed[$key][$write->id]);
    }

    /** @return iterable<Call> the earlier missed writes that other hosts may have had yet to repair */
    public function pendingAt(Call $store, string $key): iterable
    {
        foreach ($this->missed[$key] ?? [] as $id => $write) {
            if ($write->start > $store->start) {
                return;
            }
            if ($write->host !== $store->host && ($this->repaired[$key][$id] ?? INF) > $store->start) {
                yield $write;
            }
        }
    }

    /**
     * @param array<string, Call> $writes by id
     * @return array<string, Call> those that the call came too early for
     */
    private function repairBy(Call $call, string $key, array $writes): array
    {
        foreach ($writes as $id => $write) {
            if ($write->end < $call->start) {
                $this->repaired[$key][$id] = $call->end;
                unset($writes[$id]);
            }
        }
        return $writes;
    }
}
