--TEST--
A wait runs PHP's signal handlers, which may end it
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
$builder = $scene->building('page');
$waiter = new Worker();

$calls = ['MC::remember("page", 600, fn () => 1)', 'MC::rememberMulti(["page", "own"], 600, array_flip(...))', 'MC::get("page")'];
foreach ($calls as $call) {
    $scene->polling($waiter->begin(<<<'PHP'
        ini_set('mcproxy.get_waits', '1');
        pcntl_async_signals(true);
        pcntl_signal(SIGUSR1, fn () => report(MC::set('other', 1)));
        pcntl_signal(SIGALRM, fn () => throw new Exception('alarm'));
        try {
            return eval("return $call;");
        } catch (Exception $alarm) {
            return $alarm->getMessage();
        }
        PHP, ['call' => $call]))->process->signal(SIGUSR1);
    $handled = $waiter->result();
    $scene->polling($waiter)->process->signal(SIGALRM);
    show(strtok($call, '('), $handled, $waiter->result());
}
show('the build lands', $builder->proceed('built')->result(), MC::get('page'));
?>
--EXPECT--
MC::remember: true "alarm"
MC::rememberMulti: true "alarm"
MC::get: true "alarm"
the build lands: "built" "built"
