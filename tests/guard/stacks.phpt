--TEST--
A site is found in every kind of frame, with opcache and under both JITs
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$script = Sandbox::file('frames.php', <<<'PHP'
    <?php
    function fill(string $key): int
    {
        if (MC::get($key) === false) {
            str_ends_with($key, ':slow') && usleep(2000);
            MC::set($key, 1);
        }
        return 0;
    }

    class Magic
    {
        public function __construct(private ?string $key = null) {}
        public function __call($name, $arguments) { return fill($arguments[0]); }
        public function __destruct() { $this->key && fill($this->key); }
    }

    function leaf(string $key) { yield fill($key); }
    function branch(string $key) { yield from leaf($key); }
    function deep(string $key, int $frames) { return $frames ? deep($key, $frames - 1) : fill($key); }

    $ways = [
        'function' => fill(...),
        'recursion' => fn ($key) => deep($key, 50),
        'callback' => fn ($key) => array_map('fill', [$key]),
        'trampoline' => fn ($key) => (new Magic())->anything($key),
        'destructor' => fn ($key) => new Magic($key),
        'generator' => fn ($key) => iterator_to_array(branch($key)),
        'eval' => fn ($key) => eval('fill($key);'),
        'Fiber' => fn ($key) => (new Fiber(fill(...)))->start($key),
        // The frame of the miss is gone by the time of the store.
        'abandoned Fiber' => function ($key) {
            (new Fiber(fn () => MC::get($key) || Fiber::suspend()))->start();
            MC::set($key, 1);
        },
        'error handler' => function ($key) {
            set_error_handler(fn () => !fill($key));
            trigger_error('notice');
            restore_error_handler();
        },
    ];
    foreach ([...range(1, 10), 'slow'] as $round) {
        foreach ($ways as $name => $way) {
            $way(sprintf('%s:%s:%s', $argv[1], md5($name), $round));
        }
        McProxy\Cache::endRequest();
    }
    $stats = McProxy\Cache::stats();
    echo $stats['worker']['guarded_misses'], ' guarded, ', $stats['worker']['guard_waits'], ' waits, ';
    echo count(preg_grep('/frames.*:4$/', array_unique(array_column($stats['sites'], 'site')))), " site\n";
    PHP);

$hot = ['opcache.jit_buffer_size' => '8M', 'opcache.jit_hot_func' => 2, 'opcache.jit_hot_loop' => 2];
$modes = ['plain' => null, 'opcache' => 'disable', 'tracing' => 'tracing', 'function' => 'function'];
foreach ($modes as $mode => $jit) {
    // A PHP without opcache plays all four without it.
    $extensions = $jit && Php::has('opcache') ? ['mcproxy', 'opcache'] : ['mcproxy'];
    $php = new Php($extensions, ['opcache.jit' => (string) $jit, 'mcproxy.guard_misses' => '1ms'] + $hot);
    echo "$mode: ", $php->run($script, $mode);
}
?>
--EXPECT--
plain: 110 guarded, 0 waits, 1 site
opcache: 110 guarded, 0 waits, 1 site
tracing: 110 guarded, 0 waits, 1 site
function: 110 guarded, 0 waits, 1 site
