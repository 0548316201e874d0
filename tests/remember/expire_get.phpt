--TEST--
After expire(), one MC::get rebuilds and the others get the old value
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

Scene::everywhere(onlyMc: true, test: function (Scene $scene) {
    MC::set('a', 'old');
    show('one caller rebuilds', MC::expire('a'), MC::get('a'), MC::get('a'));
    show('again, during that lease', MC::expire('a'), MC::get('a'), MC::get('a'));

    MC::set('b', $large = str_repeat('compressed ', 5000));
    show('a compressed value', MC::expire('b'), MC::get('b'), MC::get('b') === $large);

    MC::remember('c', 1000, fn () => 'old', stale: 100);
    MC::expire('c');
    show('$stale counts from now', MC::get('c'), MC::get('c'));
    $scene->age('c', 101);
    show('and ends', MC::get('c'));

    MC::remember('d', 1000, fn () => 'old', stale: 0);
    show('$stale of 0', MC::expire('d'), MC::get('d'), MC::get('d'), MC::expire('d'));
});
?>
--EXPECT--
one caller rebuilds: true false "old"
again, during that lease: true false "old"
a compressed value: true false true
$stale counts from now: false "old"
and ends: false
$stale of 0: true false false false
