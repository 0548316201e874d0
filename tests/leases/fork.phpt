--TEST--
A forked child owns none of its parent's leases, and draws its own tokens
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $parent = $scene->worker();

    // The child leaves the builder by the given code, and its request ends before the parent goes on.
    $forking = <<<'PHP'
        $parent = getmypid();
        $value = $cache->remember($key, 600, function () use ($cache, $child) {
            if (pcntl_fork() === 0) {
                return eval($child);
            }
            pcntl_wait($status);
            return checkpoint($status);
        });
        return getmypid() === $parent ? $value : exit;
        PHP;

    foreach (['exits' => 'exit;', 'returns' => 'return "child";'] as $key => $child) {
        $status = $parent->run($forking, ['key' => $key, 'child' => $child]);
        show("the child $key", $status, array_keys($scene->item($key)), $parent->proceed('parent')->result(), $cache->get($key));
    }

    $child = '$cache->set("seen", [$cache->remember("shared", 600, fn () => "child", wait: 0), $cache->stats()["request"]["waits"]]);';
    $parent->run($forking, ['key' => 'shared', 'child' => $child]);
    show('the child waits like any other process', $cache->get('seen'), $parent->proceed('parent')->result());

    $tokens = $parent->run(<<<'PHP'
        $claim = fn (string $key) => $cache->remember($key, 600, function () use ($cache, $key, $uri) {
            return $cache->read(new McProxy\Tests\Client($uri), $key)['_dc_lease'];
        });
        foreach (['one', 'two'] as $key) {
            if (pcntl_fork() === 0) {
                $claim($key);
                exit;
            }
            pcntl_wait($status);
        }
        return [$cache->get('one'), $cache->get('two'), $claim('three')];
        PHP, ['uri' => $scene->server->uri()]);
    show('distinct tokens', count(array_unique(array_filter($tokens))));
});
?>
--EXPECT--
the child exits: 0 ["_dc_lease","_dc_lease_end","_dc_lease_time"] "parent" "parent"
the child returns: 0 ["_dc_lease","_dc_lease_end","_dc_lease_time"] "parent" "parent"
the child waits like any other process: ["child",1] "parent"
distinct tokens: 3
