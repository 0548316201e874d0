--TEST--
A wait runs PHP's signal handlers, which may end it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Php, Sandbox, Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

const CALL = <<<'PHP'
    pcntl_async_signals(true);
    pcntl_signal(SIGUSR1, fn () => report($cache->set('other', 1)));
    pcntl_signal(SIGALRM, fn () => throw new Exception('alarm'));
    try {
        return eval("return $call;");
    } catch (Exception $alarm) {
        return $alarm->getMessage();
    }
    PHP;

function interrupt(Scene $scene, Worker $waiter, string $name, string $call): void
{
    $scene->polling($waiter->begin(CALL, ['call' => $call]))->process->signal(SIGUSR1);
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
// The first read of a key makes its reader the builder, and the guard has the second wait at the same site.
$host = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host'), 'mcproxy.hedge' => 3600]);
$holder = $scene->worker($host);
$holder->run(CALL, ['call' => 'MC::get("page")']);
interrupt($scene, $scene->worker($host), 'MC::get', 'MC::get("page")');
?>
--EXPECT--
remember: true "alarm"
rememberMulti: true "alarm"
the build lands: "built" "built"
MC::get: true "alarm"
