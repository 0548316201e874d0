--TEST--
max_execution_time ends a wait
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

const PROFILING_TIMER = 27;

$scene = Scene::direct();
$builder = $scene->building('page');

// On Linux the limit counts processor time, which a waiter hardly uses, so the test sends the timer's signal.
$waiter = (new Worker())->begin('set_time_limit(1000); MC::remember("page", 600, fn () => exit("built"));');
$scene->polling($waiter)->process->signal(PROFILING_TIMER);
echo trim($waiter->finish()), "\n";

show('the build lands', $builder->proceed('built')->result(), MC::get('page'));
?>
--EXPECTF--
Fatal error: Maximum execution time of 1000 seconds exceeded in %s on line %d
the build lands: "built" "built"
