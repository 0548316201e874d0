<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The far end of FaultyServer. */
final class FaultyService extends Service
{
    private Client $server;
    private array $rules = [];
    private array $written = [];

    public function __construct(string $uri)
    {
        $this->server = new Client($uri);
    }

    public function addRule(string $pattern, Fault $fault, int $times, int $after): void
    {
        $this->rules[] = (object) compact('pattern', 'fault', 'times', 'after');
    }

    /** Gives whether it was refusing connections. */
    public function heal(): bool
    {
        $wasRefusing = !$this->listeners;
        $this->rules = [];
        $this->listen();
        return $wasRefusing;
    }

    /** The keys that were written through this proxy and still exist. MemcacheDB cannot list its own. */
    public function keys(): array
    {
        return array_values(array_filter($this->written, $this->server->get(...)));
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        $fault = $this->faultFor($line);
        try {
            $reply = $fault->applies ? $this->forward($line, $block) : (string) $fault->reply;
        } catch (\RuntimeException) {
            // The real server is down, so we look down too.
            [$fault, $reply] = [Fault::close(), ''];
        }

        $reply = substr($reply, 0, $fault->cutAt);
        foreach (str_split($reply, $fault->dripSize ?? strlen($reply) + 1) as $part) {
            $connection->send($part, $fault->delay);
        }
        match (true) {
            $fault->refuses => $this->refuse(),
            $fault->closes => $connection->close(),
            default => $connection->hung = $fault->hangs,
        };
    }

    private function faultFor(string $line): Fault
    {
        foreach ($this->rules as $rule) {
            if ($rule->times > 0 && preg_match($rule->pattern, $line) && $rule->after-- <= 0) {
                $rule->times--;
                return $rule->fault;
            }
        }
        return Fault::none();
    }

    private function forward(string $line, string $block): string
    {
        if ($block !== '') {
            $key = preg_split('/ +/', $line)[1];
            $this->written[$key] = $key;
        }
        if (!preg_match('/^(?!gets? ).* noreply *$/', $line)) {
            return $this->server->request("$line\r\n$block");
        }
        $this->server->send("$line\r\n$block");
        return '';
    }
}
