--TEST--
A failed builder releases its own lease only, and leaves an earlier builder its claim
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $first = $scene->building('a');
    show('alone', $first->proceed(Scene::THROW)->result(), $scene->failures('a'));

    $scene->building('b', worker: $first);
    $scene->lapse('b');
    $second = $scene->building('b');
    $before = $scene->item('b');
    show('taken over', $first->proceed(Scene::THROW)->result(), $scene->item('b') === $before + ['_dc_failures' => 1]);
    show('its successor', $second->proceed('second')->result(), $cache->get('b'));

    $scene->building('c', worker: $first);
    $scene->lapse('c');
    show('a successor', $scene->building('c', worker: $second)->proceed(Scene::THROW)->result());
    show('its predecessor', $first->proceed('first')->result(), $cache->get('c'));

    $scene->building('d', worker: $first);
    $cache->set('d', 'set');
    show('overtaken', $first->proceed(Scene::THROW)->result(), $cache->get('d'));
});
?>
--EXPECT--
alone: "threw" 1
taken over: "threw" true
its successor: "second" "second"
a successor: "threw"
its predecessor: "first" "first"
overtaken: "threw" "set"
