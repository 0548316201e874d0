--TEST--
Under FPM and the tracing JIT, a first stampede builds once, and nobody waits for a store that follows the response
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'opcache', 'titles');
?>
--FILE--
<?php

use McProxy\Tests\{Fpm, FpmWorker, Memcached, Php, Sandbox};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use()->client();
// The waiters are fewer than half of the pool, so none of them hedges.
$fpm = Fpm::start(5, new Php(['mcproxy', 'opcache'], [
    'mcproxy.local_file' => Sandbox::path('host'),
    'opcache.jit' => 'tracing',
    'opcache.jit_buffer_size' => '8M',
    'opcache.jit_hot_func' => 2,
    'opcache.jit_hot_loop' => 2,
]));
$fpm->page('widget.php', <<<'PHP'
    function widget(McProxy\Memcached $cache, string $key, ?string $role): array
    {
        $value = $cache->get($key);
        if ($builds = $value === false) {
            if ($role === 'responds') {
                fastcgi_finish_request();
            }
            if ($role) {
                McProxy\Tests\checkpoint();
            }
            usleep(25000);
            $cache->set($key, $value = "built $key");
        }
        return [$value, (int) $builds];
    }

    function request(string $key, ?string $role = null): array
    {
        $cache = new McProxy\Memcached();
        $cache->addServer('127.0.0.1', (int) explode(':', ini_get('mcproxy.servers'))[1]);
        return [...widget($cache, $key, $role), McProxy\Cache::stats()['request']['guard_waits']];
    }

    // Each FpmWorker starts from a script of its own, which would otherwise be part of the site.
    function deeply(callable $work, int $frames = 12): array
    {
        return $frames ? deeply($work, $frames - 1) : $work();
    }
    PHP);
$open = static function () use ($fpm): FpmWorker {
    ($worker = new FpmWorker($fpm))->run('require $file;', ['file' => "$fpm->root/widget.php"]);
    return $worker;
};
$begin = static fn (FpmWorker $worker, string $key, ?string $role = null, int $site = 0)
    => $worker->begin(
        str_repeat("\n", $site) . 'return deeply(fn () => request($key, $role));',
        compact('key', 'role'),
    );

$server->set('warm', 'value');
$herd = [$open(), $open(), $open()];
show('compiled', $herd[0]->run(<<<'PHP'
    $free = opcache_get_status(false)['jit']['buffer_free'];
    array_map(fn () => request('warm'), range(1, 20));
    return opcache_get_status(false)['jit']['buffer_free'] < $free;
    PHP));

echo "[value, builds, waits] of each request\n";
$begin($herd[0], 'first', 'builds')->result();
$reads = $server->stats()['cmd_get'];
$begin($herd[1], 'first');
$begin($herd[2], 'first');
// A waiter reads its key again from time to time.
waitFor('the herd to wait', static fn () => $server->stats()['cmd_get'] >= $reads + 6);
$herd[0]->proceed();
show('a first stampede', ...array_map(static fn (FpmWorker $worker) => $worker->result(), $herd));
array_map(static fn (FpmWorker $worker) => $worker->close(), $herd);

// The site of the stampede is known to be slow, so there the first request has a lease on the server too.
foreach (['a new site' => 1, 'the new site again' => 1, 'a slow site' => 0] as $label => $site) {
    [$first, $second, $key] = [$open(), $open(), strtr($label, ' ', '_')];
    $begin($first, $key, 'responds', $site)->result();
    show($label, $begin($second, $key, null, $site)->result(), $first->proceed()->result());
    $first->close();
    $second->close();
}
?>
--EXPECT--
compiled: true
[value, builds, waits] of each request
a first stampede: ["built first",1,0] ["built first",0,1] ["built first",0,1]
a new site: ["built a_new_site",1,0] ["built a_new_site",1,0]
the new site again: ["built the_new_site_again",1,0] ["built the_new_site_again",1,0]
a slow site: ["built a_slow_site",1,0] ["built a_slow_site",1,0]
