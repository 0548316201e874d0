<?php

/** What the tests of the default host store share. They keep clear of real stores by sizes that no site would choose. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../host/host.inc';

/** A block of shared memory that is this test's alone, by its size. It is removed when the test ends. */
final class UsersBlock
{
    public readonly int $kilobytes;
    /** @var resource an abstract socket, which keeps other tests from choosing the same size */
    private $claim;

    public function __construct()
    {
        $this->kilobytes = waitFor('a free size', function (): ?int {
            $size = 16 + 32 * random_int(8, 63);
            $this->claim = @stream_socket_server("unix://\0mcproxy-test-$size");
            return $this->claim && !glob("/dev/shm/mcproxy-*-{$size}k*") ? $size : null;
        });
        Sandbox::atExit($this->remove(...));
    }

    /** A PHP with the default mcproxy.local_file. */
    public function php(array $ini = []): Php
    {
        return new Php(ini: $ini + ['mcproxy.local_file' => '', 'mcproxy.local_size' => "{$this->kilobytes}K"]);
    }

    /** @return list<string> the blocks of all users, and their markers */
    public function files(): array
    {
        clearstatcache();
        return glob("/dev/shm/mcproxy-*-{$this->kilobytes}k*");
    }

    /** Has a script make the block, and gives its path. */
    public function make(): string
    {
        $this->php()->run('MC::stats();');
        return $this->files()[0];
    }

    public function remove(): void
    {
        array_map(unlink(...), $this->files());
    }
}
