<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The far end of ReplicatingProxy. */
final class ReplicatingService extends Service
{
    private const REPLICATED = ['set', 'add', 'delete', 'touch', 'incr'];

    /** @var list<Client> */
    private array $replicas;
    private array $refused;

    public function __construct(string $first, string $second, string ...$refused)
    {
        $this->replicas = [new Client($first), new Client($second)];
        $this->refused = $refused;
    }

    public function swap(): void
    {
        $this->replicas = array_reverse($this->replicas);
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        $command = explode(' ', $line, 2)[0];
        if (in_array($command, $this->refused, true)) {
            $connection->send("ERROR\r\n");
            return;
        }
        $request = preg_replace('/ noreply$/', '', $line, count: $isQuiet) . "\r\n$block";
        $reply = $this->replicas[0]->request($request);
        if (in_array($command, self::REPLICATED, true)) {
            $this->replicas[1]->request($request);
        }
        $connection->send($isQuiet ? '' : $reply);
    }
}
