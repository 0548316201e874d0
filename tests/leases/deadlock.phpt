--TEST--
Processes whose builders need each other's keys do not wait for each other
--FILE--
<?php
use McProxy\Tests\{Front, Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $pair = $scene->workers(2);
    $cross = function (string $name, array $options = []) use ($cache, $pair) {
        // Both stand still after their inner call too, so each meets the other's lease.
        $pair->run(<<<'PHP'
            return $cache->remember("$name$id", 600, function () use ($cache, $name, $id, $options) {
                checkpoint();
                return checkpoint($cache->remember($name . (1 - $id), 600, fn () => 'for itself', ...$options));
            });
            PHP, ['name' => $name, 'options' => $options]);
        foreach ([null, 'outer'] as $value) {
            array_map(fn (Worker $worker) => $worker->proceed($value), $pair->all);
            $results[] = $pair->results();
        }
        show($name, $results[0], $cache->getMulti(["{$name}0", "{$name}1"]));
    };

    $cross('missing');
    array_map($scene->plantStale(...), ['stale0', 'stale1', 'strict0', 'strict1']);
    $cross('stale');
    $cross('strict', ['stale' => 0]);

    // Nobody waits for a refresh of a value that is still served, so this wait closes no circle.
    $scene->plantStale('outer');
    $builder = $scene->building('inner');
    $code = 'return $cache->remember("outer", 600, fn () => $cache->remember("inner", 600, fn () => "for itself"));';
    $refresher = $scene->polling($pair->all[0]->begin($code));
    $builder->proceed('shared')->result();
    show('a refresh waits for a missing key', $refresher->result());
});
?>
--EXPECT--
missing: ["for itself","for itself"] {"missing0":"outer","missing1":"outer"}
stale: ["old","old"] []
strict: ["for itself","for itself"] {"strict0":"outer","strict1":"outer"}
a refresh waits for a missing key: "shared"
