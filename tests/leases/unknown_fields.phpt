--TEST--
Fields that this release does not know survive claims, failures, expire() and counter steps
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/Scene.inc';

$scene = Scene::direct();
$unknown = ['_dc_later' => 1.5, 'tags' => ['a' => 1, 'b' => [2]], 'note' => 'x";i:1;', 'none' => null];
$kept = fn (string $key) => array_intersect_key($scene->item($key), $unknown) === $unknown;

$shared = new stdClass();
$scene->plantStale('page', [$shared, $shared], $unknown);
show('a claim', MC::get('page'), $kept('page'), MC::get('page')[0] == $shared);
[$one, $two] = MC::get('page');
show('expire', $one === $two, MC::expire('page'), $kept('page'));

$scene->plantStale('count', 5, $unknown);
show('a step', MC::increment('count'), $kept('count'), $scene->item('count')['_dc_cache']);
show('a failure', attempt(fn () => MC::remember('count', 600, unwanted(...))), $kept('count'));

$scene->server->client()->set('cold', serialize($unknown + ['_dc_lease' => 7, '_dc_lease_end' => time() - 1]), 1);
attempt(fn () => MC::remember('cold', 600, unwanted(...)));
show('a placeholder', $kept('cold'), $scene->item('cold')['_dc_failures']);
show('a new value starts afresh', MC::remember('cold', 600, fn () => 'built'), isset($scene->item('cold')['tags']));
?>
--EXPECT--
a claim: false true true
expire: true true true
a step: 6 true 6
a failure: "LogicException: The builder was called" true
a placeholder: true 1
a new value starts afresh: "built" false
