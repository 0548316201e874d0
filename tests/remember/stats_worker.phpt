--TEST--
stats() keeps the worker's counts from one request to the next
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Front, Scene};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $fpm = Fpm::start()->page('index.php', sprintf(<<<'PHP'
        $cache = new %s();
        $cache->remember('page', 600, fn () => 'value');
        echo json_encode(array_map(fn (array $counts) => [$counts['misses'], $counts['hits']], array_slice($cache->stats(), 0, 3))), "\n";
        PHP, $cache->make()::class));

    for ($i = 0; $i < 3; $i++) {
        echo $fpm->get('/index.php')->body;
    }
});
?>
--EXPECT--
{"request":[1,0],"worker":[1,0],"host":[1,0]}
{"request":[0,1],"worker":[1,1],"host":[1,1]}
{"request":[0,1],"worker":[1,2],"host":[1,2]}
