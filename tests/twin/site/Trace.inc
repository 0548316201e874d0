<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use function McProxy\Tests\now;

/** Records the calls of one request, and holds it before one of them until the stage lets it go on. */
final class Trace
{
    /** @var list<array{call: string, result: mixed, began: float, ended: float}> */
    public array $calls = [];

    /**
     * @param string $gate the socket to wait on
     * @param ?int $gateAt how many calls come before the wait
     */
    public function __construct(private string $gate, private ?int $gateAt)
    {
    }

    public function record(string $call, \Closure $work): mixed
    {
        if (count($this->calls) === $this->gateAt) {
            fread(stream_socket_client($this->gate), 1);
        }
        $began = now();
        // pecl/memcache gives a notice for each failure, which a site in production does not display.
        $result = @$work();
        $this->calls[] = ['call' => $call, 'result' => $result, 'began' => $began, 'ended' => now()];
        return $result;
    }

    /** @return list<string> the calls as text, with times that count from $origin */
    public static function lines(array $calls, float $origin): array
    {
        return array_map(static fn (array $call) => sprintf(
            '%+.2f to %+.2f  %s = %s',
            $call['began'] - $origin,
            $call['ended'] - $origin,
            $call['call'],
            json_encode($call['result']),
        ), $calls);
    }
}
