--TEST--
A cold key whose site the host knows to be slow is not hedged before twice that time, however crowded the pool
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'titles');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Runner, Scene};

use function McProxy\Tests\{now, show, total};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.hedge', '0.01');
    $scene->ageMarker();
    $pool = $scene->pool(3);
    $builder = $scene->worker();
    // The workers have pages of their own. Under twelve calls those are out of sight, and a site is a line of this code.
    $code = <<<'PHP'
        $nest = function (int $depth) use (&$nest, $cache, $key, $options, $sleep) {
            return $depth ? $nest($depth - 1) : $cache->remember($key, 600, fn () => usleep($sleep) ?? 'hedged', ...$options);
        };
        return $nest(12);
        PHP;
    $ask = fn (Runner $worker, int $line, string $key, array $options = [], int $sleep = 0) => $worker->begin(
        str_repeat("\n", $line) . $code,
        ['cache' => $cache] + compact('key', 'options', 'sleep'),
    );
    $wait = fn (int $line, string $key) => array_map(fn (Runner $worker) => $ask($worker, $line, $key), $pool);
    $results = fn () => array_unique(array_map(fn (Runner $worker) => $worker->result(), $pool));

    // The host learns from its own builds. A busy machine can only make the hedge later.
    $ask($pool[0], 1, 'menu', sleep: 150_000)->result();
    $start = now();
    $scene->building('list', worker: $builder);
    $wait(1, 'list');
    show('after a build of its own', $results(), now() - $start > 0.29);
    $builder->proceed('late')->result();

    // It also learns from a build that it has waited for.
    $scene->building('report', worker: $builder);
    $scene->polling($ask($pool[0], 2, 'report', ['lease' => 3600]));
    $scene->plant('report', 'slow', fields: ['_dc_cost' => 200]);
    $pool[0]->result();
    $builder->proceed('late')->result();

    $before = total('hedges', ...$pool);
    $scene->building('summary', worker: $builder);
    $scene->age('summary', 300);
    $wait(2, 'summary');
    $scene->pollingFor(36);
    $builder->proceed('built once')->result();
    show('the same site', $results(), total('hedges', ...$pool) - $before);

    foreach (['old' => [2, 500], 'new' => [3, 0]] as $key => [$line, $age]) {
        $scene->building($key, worker: $builder);
        $scene->age($key, $age);
        $wait($line, $key);
        show($age ? 'past twice its cost' : 'another site', $results());
        $builder->proceed('late')->result();
    }

    // By now the last crowd has dropped out of the count, and one waiter of three is none.
    usleep(220_000);
    $scene->building('failed', worker: $builder);
    $scene->amend('failed', ['_dc_failures' => 1]);
    show('a key that has failed, within one build of a crowd', $ask($pool[0], 2, 'failed')->result());
    $builder->proceed('late')->result();
});
?>
--EXPECT--
after a build of its own: ["hedged"] true
the same site: ["built once"] 0
past twice its cost: ["hedged"]
another site: ["hedged"]
a key that has failed, within one build of a crowd: "hedged"
