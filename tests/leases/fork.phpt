--TEST--
A forked child owns none of its parent's leases, and draws its own tokens
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

$scene = Scene::direct();
$parent = new Worker();

// The child leaves the builder by the given code, and its request ends before the parent goes on.
$forking = <<<'PHP'
    $parent = getmypid();
    $value = MC::remember($key, 600, function () use ($child) {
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
    show("the child $key", $status, array_keys($scene->item($key)), $parent->proceed('parent')->result(), MC::get($key));
}

$child = 'MC::set("seen", [MC::remember("shared", 600, fn () => "child", wait: 0), MC::stats()["request"]["waits"]]);';
$parent->run($forking, ['key' => 'shared', 'child' => $child]);
show('the child waits like any other process', MC::get('seen'), $parent->proceed('parent')->result());

$tokens = $parent->run(<<<'PHP'
    $claim = fn (string $key) => MC::remember($key, 600, function () use ($key, $uri) {
        return unserialize((new McProxy\Tests\Client($uri))->get($key)->bytes)['_dc_lease'];
    });
    foreach (['one', 'two'] as $key) {
        if (pcntl_fork() === 0) {
            $claim($key);
            exit;
        }
        pcntl_wait($status);
    }
    return [MC::get('one'), MC::get('two'), $claim('three')];
    PHP, ['uri' => $scene->server->uri()]);
show('distinct tokens', count(array_unique(array_filter($tokens))));
?>
--EXPECT--
the child exits: 0 ["_dc_lease","_dc_lease_end","_dc_lease_time"] "parent" "parent"
the child returns: 0 ["_dc_lease","_dc_lease_end","_dc_lease_time"] "parent" "parent"
the child waits like any other process: ["child",1] "parent"
distinct tokens: 3
