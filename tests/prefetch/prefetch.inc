<?php

/** What the tests of mcproxy.prefetch share. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../faults/faults.inc';

/** A host with one FPM worker, so that each request has ended, and been learned from, before the next begins. */
final class Site
{
    /** No reply grows too old in a test, unless it sets its own limit. */
    public array $ini = ['mcproxy.prefetch' => '600'];

    private Fpm $fpm;

    /**
     * Takes the mcproxy.* settings of the moment.
     *
     * @param ?string $shim as for hiding()
     */
    public function __construct(private array $variables = [], ?string $shim = 'preemption')
    {
        $this->fpm = $shim ? hiding($shim)(fn () => Fpm::start(1)) : Fpm::start(1);
        $this->fpm->page('index.php', sprintf(<<<'PHP'
            require %s;
            [$code, $variables, $ini] = unserialize(file_get_contents(__DIR__ . '/request'));
            array_map(ini_set(...), array_keys($ini), $ini);
            extract($variables);
            echo serialize(eval($code));
            PHP, var_export(__DIR__ . '/page.inc', true)));
    }

    /** Runs code without an opening tag as one request, and gives what it returns. Output fails the test. */
    public function request(string $code, array $variables = []): mixed
    {
        $body = $this->output($code, $variables);
        $value = @unserialize($body);
        return serialize($value) === $body ? $value : throw new \RuntimeException("A page printed:\n$body");
    }

    public function output(string $code, array $variables = []): string
    {
        file_put_contents("{$this->fpm->root}/request", serialize([$code, $variables + $this->variables, $this->ini]));
        return $this->fpm->get('/index.php')->body;
    }

    /** Repeats a request until any predictor knows it. */
    public function learn(string $code, array $variables = []): void
    {
        for ($round = 0; $round < 5; $round++) {
            $this->request($code, $variables);
        }
    }
}

/** Starts a PHP that sees no "waits", or no "preemption", which would make its counts depend on the machine's load. */
function hiding(string $what): \Closure
{
    static $starters = [];

    return $starters[$what] ??= shimmed(__DIR__ . "/{$what}_shim.c");
}

/** The keys that a memcached is asked for while the work runs. */
function keysRead(Memcached $server, callable $work): int
{
    $before = $server->client()->stats()['cmd_get'];
    $work();
    return $server->client()->stats()['cmd_get'] - $before;
}
