<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use function McProxy\Tests\now;

/** One visitor's cookie, requests and responses. It has only ids that the site gave it. */
final class Browser
{
    /** @var list<array> responses, see www/session.php */
    public array $history = [];
    /** @var list<resource> */
    private array $requests = [];

    public function __construct(private Site $site, public ?string $id = null)
    {
    }

    /** Begins a request. With $gateAt, waits until it has made so many calls, and gives what lets it go on. */
    public function open(string $page, ?int $gateAt = null): ?\Closure
    {
        $cookie = $this->id === null ? '' : "Cookie: PHPSESSID=$this->id\r\n";
        $this->requests[] = $request = $this->site->request('session.php', ['page' => $page], $gateAt, $cookie);
        return $gateAt === null ? null : $this->site->held($request);
    }

    /** Waits until that moment at the latest, and tells whether each request, or the first so many, has its answer. */
    public function isAnsweredBy(float $moment, ?int $count = null): bool
    {
        $isOpen = fn ($request) => !$this->site->idleUntil(max($moment, now() + 0.001), [$request]);
        return !array_filter(array_slice($this->requests, 0, $count), $isOpen);
    }

    /** @return list<array> the responses to the open requests, whose cookies it takes */
    public function receive(): array
    {
        $responses = array_map($this->site->response(...), array_splice($this->requests, 0));
        foreach ($responses as $response) {
            preg_match_all('/^Set-Cookie: PHPSESSID=([^;\r]+)/mi', $response['headers'], $cookies);
            $this->id = array_pop($cookies[1]) ?? $this->id;
            $this->history[] = $response;
        }
        return $responses;
    }
}
