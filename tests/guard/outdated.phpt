--TEST--
A herd that hits a value which the program finds outdated builds it once, and warm requests wait for nothing
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Plain, Sandbox, Workers};

use function McProxy\Tests\{awaitWaiters, show};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$classes = [...Plain::CLASSES, 'PSR-16', 'PSR-6'];
$workers = new Workers(count($classes), new Php(ini: ['mcproxy.local_file' => Sandbox::path('host')]));
$workers->run(<<<'PHP'
    use McProxy\Tests\Plain;

    function page(string $class, int $version, callable $after): array
    {
        [$pages, $parts] = [new Plain($class), new Plain($class)];
        $page = $pages->get("page.$class");
        $parts->get("tags.$class");
        $after('tags');
        if ($isOutdated = $page['version'] < $version) {
            $parts->get("template.$class");
            $after('template');
            $pages->set("page.$class", $page = ['version' => $version]);
        }
        $parts->get("footer.$class");
        $after('footer');
        return [$page['version'], (int) $isOutdated];
    }

    function request(string $class, int $version, string $stop, float $seconds): array
    {
        $halt = fn () => $seconds ? usleep((int) ($seconds * 1e6)) : checkpoint();
        $after = fn (string $step) => str_contains($stop, $step) && $halt();
        [$waits] = Plain::counts(function () use ($class, $version, $after, &$page) {
            $page = page($class, $version, $after);
        }, 'guard_waits');
        return [...$page, $waits];
    }
    PHP);
$workers->run(<<<'PHP'
    $cache = new McProxy\Tests\Plain($class = $classes[$id]);
    foreach (['page', 'tags', 'template', 'footer'] as $name) {
        $cache->get("$name.$class");
        $cache->set("$name.$class", ['version' => 1]);
    }
    PHP, compact('classes'));

// Each class calls from a line of its own, so that it learns nothing from the others.
$begin = static fn (int $worker, string $class, int $version, string $stop = '', float $seconds = 0)
    => $workers->all[$worker]->begin(
        str_repeat("\n", array_search($class, $classes)) . 'return request($class, $version, $stop, $seconds);',
        compact('class', 'version', 'stop', 'seconds'),
    );

// A wait may last for three such rebuilds, which leaves time to gather a herd on a busy machine.
foreach ($classes as $number => $class) {
    $begin($number, $class, 2, 'template', 0.7);
}
$workers->results();

echo "[version, builds, waits] of each request\n";
foreach ($classes as $class) {
    $begin(0, $class, 2)->result();

    ($builder = $begin(0, $class, 3, 'template'))->result();
    $herd = array_map(static fn (int $worker) => $begin($worker, $class, 3), [1, 2, 3]);
    awaitWaiters(array_map(static fn ($worker) => $worker->process->pid, $herd));
    show("$class, herd", ...array_map(static fn ($worker) => $worker->result(), [$builder->proceed(), ...$herd]));

    $warm = [];
    foreach (['tags', 'footer'] as $stop) {
        ($held = $begin(0, $class, 3, $stop))->result();
        array_push($warm, $begin(1, $class, 3)->result(), $held->proceed()->result());
    }
    show("$class, warm", ...$warm);
}

// A second rebuilder had its hit before the first began, and goes on after the first has stored the key.
($late = $begin(2, 'MC', 4, 'tags template'))->result();
($builder = $begin(0, 'MC', 4, 'template'))->result();
awaitWaiters([($waiter = $begin(1, 'MC', 4))->process->pid]);
$waiter->pause();
$builder->proceed()->result();
$late->proceed()->result();
$waiter->resume();
show('a late rebuilder keeps no waiter from the new value', $waiter->result(), $late->proceed()->result());
?>
--EXPECT--
[version, builds, waits] of each request
Memcache, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
Memcache, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
Memcached, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
Memcached, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
MC, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
MC, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
Cache, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
Cache, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
PSR-16, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
PSR-16, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
PSR-6, herd: [3,1,0] [3,0,1] [3,0,1] [3,0,1]
PSR-6, warm: [3,0,0] [3,0,0] [3,0,0] [3,0,0]
a late rebuilder keeps no waiter from the new value: [4,0,1] [4,1,0]
