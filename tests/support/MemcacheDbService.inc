<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** MemcacheDB 1.2.1 as a client sees it: nothing expires, noreply is answered, and there is no cas or touch. */
final class MemcacheDbService extends Service
{
    /** @var array<string, Item> */
    private array $items = [];

    public function keys(): array
    {
        return array_keys($this->items);
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        $words = preg_split('/ +/', $line, flags: PREG_SPLIT_NO_EMPTY);
        $command = array_shift($words);

        $connection->send(match (true) {
            $command === 'version' => 'VERSION 1.2.1',
            $command === 'stats' => "STAT version 1.2.1\r\nSTAT pid " . getmypid() . "\r\nEND",
            $words === [] => 'ERROR',
            max(array_map(strlen(...), $words)) > 250 => 'CLIENT_ERROR bad command line format',
            $command === 'get' => $this->get($words),
            $command === 'delete' => $this->delete($words[0]),
            $command === 'incr' && isset($words[1]) => $this->count($words[0], (int) $words[1]),
            $command === 'decr' && isset($words[1]) => $this->count($words[0], -(int) $words[1]),
            // Not knowing the command, it takes the data for a second one.
            $command === 'cas' => "ERROR\r\nERROR",
            $block !== '' => $this->store($command, $words[0], (int) $words[1], $block),
            default => 'ERROR',
        } . "\r\n");
    }

    private function get(array $keys): string
    {
        $reply = '';
        foreach ($keys as $key) {
            if ($item = $this->items[$key] ?? null) {
                $reply .= "VALUE $key $item->flags " . strlen($item->bytes) . "\r\n$item->bytes\r\n";
            }
        }
        return "{$reply}END";
    }

    private function store(string $command, string $key, int $flags, string $block): string
    {
        if (!str_ends_with($block, "\r\n")) {
            return 'CLIENT_ERROR bad data chunk';
        }
        $old = $this->items[$key] ?? null;
        if ($command !== 'set' && ($command === 'add') !== ($old === null)) {
            return 'NOT_STORED';
        }
        $bytes = substr($block, 0, -2);
        $this->items[$key] = match ($command) {
            'append' => new Item($old->bytes . $bytes, $old->flags),
            'prepend' => new Item($bytes . $old->bytes, $old->flags),
            default => new Item($bytes, $flags),
        };
        return 'STORED';
    }

    private function delete(string $key): string
    {
        $reply = isset($this->items[$key]) ? 'DELETED' : 'NOT_FOUND';
        unset($this->items[$key]);
        return $reply;
    }

    /** Text counts as 0. Counts are signed, and wrap round. */
    private function count(string $key, int $step): string
    {
        if (!$old = $this->items[$key] ?? null) {
            return 'NOT_FOUND';
        }
        $count = (int) $old->bytes;
        $count = match (true) {
            $step < 0 => max(0, $count + $step),
            $count > PHP_INT_MAX - $step => ($count + PHP_INT_MIN) + ($step + PHP_INT_MIN),
            default => $count + $step,
        };
        $this->items[$key] = new Item((string) $count, $old->flags);
        return $this->items[$key]->bytes;
    }
}
