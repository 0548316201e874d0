--TEST--
Where a wait would buy nothing there is none, and no round trip is added
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$workers = Plain::host(2, ['mcproxy.guard_misses' => '50ms']);
$patterns = [
    'a lock that is probed and added' => '$cache->get($key) || $cache->add($key, 1); $pause(); $cache->delete($key);',
    'a flag that is polled' => '$cache->get($key); $pause(); $cache->get($key); $cache->get($key); $cache->set($key, 1);',
    'a rate limit' => '$cache->get($key) || $cache->add($key, 0); $pause(); $cache->increment($key);',
    'one that counts late' => '$cache->get($key); $pause(); $cache->add($key, 0); $cache->increment($key);',
    'a key that others write' => '$cache->get($key); $pause();',
    'a hit' => '$cache->set($key, 1); $pause(); $cache->get($key);',
];
$run = <<<'PHP'
    ini_set('mcproxy.guard_misses', $setting);
    $cache = new McProxy\Tests\Plain($class);
    $pause = $stops ? checkpoint(...) : static fn () => usleep($key[-1] === '1' ? 60000 : 0);
    $work = eval("return static function () use (\$cache, \$key, \$pause) { $pattern };");
    return McProxy\Tests\Plain::counts($work, 'round_trips', 'guarded_misses', 'guard_waits');
    PHP;
[$first, $second] = $workers->all;
foreach (array_keys($patterns) as $number => $name) {
    $same = [];
    foreach (Plain::CLASSES as $class) {
        $variables = static fn (int $id, string $setting, bool $stops = false) => compact('class', 'setting', 'stops')
            + ['key' => "$class:" . chr(ord('p') + $number) . ":$id", 'pattern' => $patterns[$name]];
        $second->run($run, $variables(1, '50ms'));
        $counts = [];
        foreach (['0', '50ms'] as $id => $setting) {
            $first->begin($run, $variables($id + 2, $setting, true))->result();
            $counts[] = $second->run($run, $variables($id + 2, $setting));
            $first->proceed()->result();
        }
        $same[] = $counts[0] === $counts[1] ?: $counts;
    }
    show($name, $same);
}
?>
--EXPECT--
a lock that is probed and added: [true,true,true,true]
a flag that is polled: [true,true,true,true]
a rate limit: [true,true,true,true]
one that counts late: [true,true,true,true]
a key that others write: [true,true,true,true]
a hit: [true,true,true,true]
