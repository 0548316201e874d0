--TEST--
Builders that suspend their Fiber
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, show};

require __DIR__ . '/Scene.inc';

function suspended(Front $cache, string $key): Fiber
{
    $fiber = new Fiber(fn () => $cache->remember($key, 600, fn () => Fiber::suspend()));
    $fiber->start();
    return $fiber;
}

function finish(Fiber $fiber, string $value): string
{
    $fiber->resume($value);
    return $fiber->getReturn();
}

Scene::everywhere(function (Scene $scene, Front $cache) {
    [$first, $second] = [suspended($cache, 'a'), suspended($cache, 'a')];
    show('one key, the second', finish($second, 'second'), $cache->get('a'));
    show('one key, the first', finish($first, 'first'), $cache->get('a'));

    [$first, $second] = [suspended($cache, 'b'), suspended($cache, 'c')];
    show('out of order', finish($first, 'first'), finish($second, 'second'), $cache->getMulti(['b', 'c']));

    ini_set('mcproxy.hedge', '0.02');
    $other = $scene->building('theirs');
    $fiber = suspended($cache, 'd');
    show('a short wait while a Fiber holds a placeholder', $cache->remember('theirs', 600, fn () => 'for itself'));
    $other->proceed('built')->result();

    show('thrown into', attempt(fn () => $fiber->throw(new Exception('cancelled'))), $scene->failures('d'));

    $fiber = suspended($cache, 'e');
    $held = $scene->item('e') !== null;
    unset($fiber);
    show('destroyed', $held, $scene->failures('e'));

    $scene->plantStale('f');
    // Made beforehand: PHP 8.1.13 miscounts the arguments of an unfinished call that has this syntax among them.
    $suspend = Fiber::suspend(...);
    $fiber = new Fiber(fn () => show('ran on', $cache->remember('f', 600, $suspend, staleIfError: true)));
    $fiber->start();
    unset($fiber);

    foreach (['the request ends' => '', 'a fatal error' => 'eval("function strlen() {}");'] as $name => $ending) {
        $worker = $scene->worker();
        $worker->run('($fiber = new Fiber(fn () => $cache->remember("g", 600, fn () => Fiber::suspend())))->start();');
        $held = isset($scene->item('g')['_dc_lease_end']);
        $worker->begin($ending)->finish();
        show($name, $held, $scene->failures('g'));
    }
    show('waits', $cache->stats()['request']['waits']);
});
?>
--EXPECT--
one key, the second: "second" false
one key, the first: "first" "first"
out of order: "first" "second" {"b":"first","c":"second"}
a short wait while a Fiber holds a placeholder: "for itself"
thrown into: "Exception: cancelled" 1
destroyed: true 1
the request ends: true 1
a fatal error: true 2
waits: 1
