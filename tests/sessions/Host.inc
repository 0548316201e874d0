<?php

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../support/bootstrap.inc';

/** A web host with one worker and a host store of its own, which serves one visitor's requests. */
final class Host
{
    private const OPEN = '\McProxy\Cache::endRequest(); $_SESSION = [];' . SessionNode::START
        . '$read = $started ? $_SESSION : false;';
    private const CLOSE = '; session_write_close(); return [$read, $warnings];';

    public readonly Worker $worker;

    /** @param list<Server> $servers */
    public function __construct(string $handler, array $servers, public string $session, array $ini = [])
    {
        $ini += ['mcproxy.local_file' => Sandbox::path('host')];
        $this->worker = new Worker(SessionNode::ours($handler, $servers, $ini));
        $this->worker->run('');
    }

    /** @return list<string> ids whose first copy belongs on the first server. The servers are left empty. */
    public static function idsOnFirst(string $handler, array $servers, int $count): array
    {
        $host = new self($handler, $servers, '', ['memcache.session_redundancy' => 1]);
        for ($ids = [], $number = 0; count($ids) < $count; $number++) {
            $host->session = "$handler$number";
            $host->visit('$_SESSION["n"] = 1');
            if ($servers[0]->client()->get(SessionNode::item($handler, $host->session))) {
                $ids[] = $host->session;
            }
        }
        array_map(static fn (CacheServer $server) => $server->client()->request("flush_all\r\n"), $servers);
        $host->worker->close();
        return $ids;
    }

    /** A whole request. It gives the session as it was read, or false, and the warnings. */
    public function visit(string $code = '', ?string $session = null): array
    {
        return $this->beginVisit($code, $session)->result();
    }

    public function beginVisit(string $code = '', ?string $session = null): Worker
    {
        return $this->worker->begin(self::OPEN . $code . self::CLOSE, ['session' => $session ?? $this->session]);
    }

    /** The first half of a request. */
    public function open(): array|false
    {
        return $this->worker->run(self::OPEN . 'return $read;', ['session' => $this->session]);
    }

    /** The second half. It gives the warnings. */
    public function close(string $code = ''): array
    {
        return $this->beginClose($code)->result()[1];
    }

    public function beginClose(string $code = ''): Worker
    {
        return $this->worker->begin($code . self::CLOSE);
    }
}
