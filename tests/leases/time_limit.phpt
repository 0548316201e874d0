--TEST--
max_execution_time ends a wait
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

const PROFILING_TIMER = 27;

Scene::forBoth(function (Scene $scene, Front $cache) {
    $builder = $scene->building('page');

    // Most builds of PHP count processor time, which a waiter hardly uses, so the test sends them the timer's signal.
    $countsWallTime = PHP_ZTS && PHP_VERSION_ID >= 80300;
    $code = 'set_time_limit($limit); $cache->remember("page", 600, fn () => exit("built"));';
    $waiter = $scene->worker()->begin($code, ['limit' => $countsWallTime ? 1 : 1000]);
    if (!$countsWallTime) {
        $scene->polling($waiter)->process->signal(PROFILING_TIMER);
    }
    echo strtok($waiter->finish(), "\n"), "\n";

    show('the build lands', $builder->proceed('built')->result(), $cache->get('page'));
});
?>
--EXPECTF--
Fatal error: Maximum execution time of %d second%S exceeded in %s on line %d
the build lands: "built" "built"
