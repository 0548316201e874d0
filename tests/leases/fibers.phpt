--TEST--
Builders that suspend their Fiber
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\{attempt, show};

require __DIR__ . '/Scene.inc';

function suspended(string $key): Fiber
{
    $fiber = new Fiber(fn () => MC::remember($key, 600, fn () => Fiber::suspend()));
    $fiber->start();
    return $fiber;
}

function finish(Fiber $fiber, string $value): string
{
    $fiber->resume($value);
    return $fiber->getReturn();
}

Scene::everywhere(function (Scene $scene) {
    [$first, $second] = [suspended('a'), suspended('a')];
    show('one key, the second', finish($second, 'second'), MC::get('a'));
    show('one key, the first', finish($first, 'first'), MC::get('a'));

    [$first, $second] = [suspended('b'), suspended('c')];
    show('out of order', finish($first, 'first'), finish($second, 'second'), MC::getMulti(['b', 'c']));

    $other = $scene->building('theirs');
    $fiber = suspended('d');
    show('no waiting while a Fiber holds a placeholder', MC::remember('theirs', 600, fn () => 'for itself'));
    $other->proceed('built')->result();

    show('thrown into', attempt(fn () => $fiber->throw(new Exception('cancelled'))), $scene->failures('d'));

    $fiber = suspended('e');
    $held = $scene->item('e') !== null;
    unset($fiber);
    show('destroyed', $held, $scene->failures('e'));

    $scene->plantStale('f');
    $fiber = new Fiber(fn () => show('ran on', MC::remember('f', 600, Fiber::suspend(...), staleIfError: true)));
    $fiber->start();
    unset($fiber);

    foreach (['the request ends' => '', 'a fatal error' => 'eval("function strlen() {}");'] as $name => $ending) {
        $worker = new Worker();
        $worker->run('($fiber = new Fiber(fn () => MC::remember("g", 600, fn () => Fiber::suspend())))->start();');
        $held = isset($scene->item('g')['_dc_lease_end']);
        $worker->begin($ending)->finish();
        show($name, $held, $scene->failures('g'));
    }
});
show('waits', MC::stats()['request']['waits']);
?>
--EXPECT--
one key, the second: "second" false
one key, the first: "first" "first"
out of order: "first" "second" {"b":"first","c":"second"}
no waiting while a Fiber holds a placeholder: "for itself"
thrown into: "Exception: cancelled" 1
destroyed: true 1
the request ends: true 1
a fatal error: true 2
waits: 0
