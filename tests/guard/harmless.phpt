--TEST--
Programs that gain nothing from a wait do so once at most, and cold keys cost no more round trips
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Plain, Sandbox, Worker, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

const ROUNDS = 4;

$server = Memcached::start()->use();
// A miss of this key would be at a site of its own, which may wait once too.
$server->client()->set('menu', 'stored');
$php = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host')]);
[$one, $other] = (new Workers(2, $php))->all;
$lockFile = Sandbox::file('lock');
$begin = static fn (Worker $worker, mixed ...$arguments) => $worker->begin(
    'require_once $programs; return McProxy\Tests\Harmless\request(...$arguments);',
    ['programs' => __DIR__ . '/harmless.inc', 'lockFile' => $lockFile, 'arguments' => $arguments],
);

/** Shows the waits of each round, unless there is one at most and the last round has none. */
function judge(string $label, callable $round): void
{
    $waits = array_map(static fn (int $number) => $round(md5("$label $number")), range(1, ROUNDS));
    show($label, array_sum($waits) <= 1 && end($waits) === 0 ? 'harmless' : $waits);
}

// The first request cannot go on until the second has ended, so each wait is in vain.
$pairs = [
    'an internal API under the same key' => ['page', 'build'],
    'an internal API at the same site' => ['build', 'build'],
    'opposite lock orders' => ['keyThenLock', 'lockThenKey'],
    'a detail page' => ['listPage', 'detailPage'],
    'a lock of its own' => ['ownLock', 'ownLock'],
    'a flag that is never set' => ['flag', 'flag'],
    'a last-seen key' => ['lastSeen', 'lastSeen'],
];
foreach ($pairs as $label => [$first, $second]) {
    judge($label, static function (string $key) use ($begin, $one, $other, $first, $second): int {
        $begin($one, $first, $key, true)->result();
        return $begin($other, $second, $key, false)->result() + $one->proceed()->result();
    });
}

$ending = (new Workers(ROUNDS, $php))->all;
judge('a store during shutdown', static function (string $key) use ($begin, &$ending, $other): int {
    $begin($worker = array_pop($ending), 'storeInShutdown', $key, true, true)->result();
    $waits = $begin($other, 'storeInShutdown', $key, false)->result();
    $worker->proceed()->close();
    return $waits;
});

foreach (['recursion', 'generators', 'fibers'] as $program) {
    show($program, ...array_map(
        static fn (int $number) => $begin($one, $program, "$program.$number", false)->result(),
        range(1, ROUNDS),
    ));
}

// On a busy machine any site may seem slow, so each class has a site that is new.
$unguarded = new Worker(new Php(ini: ['mcproxy.guard_misses' => 0, 'mcproxy.local_file' => Sandbox::path('host')]));
// The first use of Cache has round trips of its own.
foreach ([$one, $unguarded] as $worker) {
    $worker->run('(new McProxy\Cache())->set("first", 1);');
}
foreach (Plain::CLASSES as $number => $class) {
    $code = str_repeat("\n", $number) . <<<'PHP'
        $cache = new McProxy\Tests\Plain($class);
        $keys = array_map(fn (int $number) => "$prefix.$class.$number", range(1, 100));
        return McProxy\Tests\Plain::counts(function () use ($cache, $keys) {
            $cache->getMulti($keys);
            array_map(fn (string $key) => $cache->set($key, 'row'), $keys);
        }, 'round_trips')[0];
        PHP;
    $guarded = $one->run($code, ['class' => $class, 'prefix' => 'guarded']);
    $plain = $unguarded->run($code, ['class' => $class, 'prefix' => 'plain']);
    show("round trips added to 100 cold keys, $class", $guarded - $plain);
}
show('the guard has waited', $one->run('return McProxy\Cache::stats()["host"]["guard_waits"];') > 0);
?>
--EXPECT--
an internal API under the same key: "harmless"
an internal API at the same site: "harmless"
opposite lock orders: "harmless"
a detail page: "harmless"
a lock of its own: "harmless"
a flag that is never set: "harmless"
a last-seen key: "harmless"
a store during shutdown: "harmless"
recursion: 0 0 0 0
generators: 0 0 0 0
fibers: 0 0 0 0
round trips added to 100 cold keys, Memcache: 0
round trips added to 100 cold keys, Memcached: 0
round trips added to 100 cold keys, MC: 0
round trips added to 100 cold keys, Cache: 0
the guard has waited: true
