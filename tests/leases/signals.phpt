--TEST--
A wait runs PHP's signal handlers, which may end it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

function interrupt(Scene $scene, Worker $waiter, string $name, string $call): void
{
    $scene->polling($waiter->begin(<<<'PHP'
        pcntl_async_signals(true);
        pcntl_signal(SIGUSR1, fn () => report($cache->set('other', 1)));
        pcntl_signal(SIGALRM, fn () => throw new Exception('alarm'));
        try {
            return eval("return $call;");
        } catch (Exception $alarm) {
            return $alarm->getMessage();
        }
        PHP, ['call' => $call]))->process->signal(SIGUSR1);
    $handled = $waiter->result();
    $scene->polling($waiter)->process->signal(SIGALRM);
    show($name, $handled, $waiter->result());
}

Scene::forBoth(function (Scene $scene, Front $cache) {
    $builder = $scene->building('page');
    $waiter = $scene->worker();
    interrupt($scene, $waiter, 'remember', '$cache->remember("page", 600, fn () => 1)');
    interrupt($scene, $waiter, 'rememberMulti', '$cache->rememberMulti(["page", "own"], 600, fn ($keys) => array_flip($keys))');
    show('the build lands', $builder->proceed('built')->result(), $cache->get('page'));
});

$scene = Scene::direct();
ini_set('mcproxy.get_waits', '1');
$builder = $scene->building('page');
interrupt($scene, $scene->worker(), 'MC::get', 'MC::get("page")');
$builder->proceed('built')->result();
?>
--EXPECT--
remember: true "alarm"
rememberMulti: true "alarm"
the build lands: "built" "built"
MC::get: true "alarm"
