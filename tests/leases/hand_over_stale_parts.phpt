--TEST--
A result that was made from a stale value is not handed to a waiter that takes none
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    [$refresher, $builder, $waiter] = $scene->workers(3)->all;

    foreach (['strict' => ['stale' => 0], 'lenient' => []] as $key => $options) {
        $scene->plant("$key-part", 'expired part');
        $cache->expire("$key-part");
        $scene->building("$key-part", worker: $refresher);
        $builder->run(<<<'PHP'
            return $cache->remember($key, 600, fn () => checkpoint($cache->remember("$key-part", 600, fn () => 'own')));
            PHP, ['key' => $key]);
        $scene->promised($key, $scene->waiting($key, $options, $waiter));
        $builder->proceed('made of an expired part')->result();
        show($key, $waiter->result());
        $refresher->proceed('new part')->result();
    }
});
?>
--EXPECT--
strict: "waiter's"
lenient: "made of an expired part"
