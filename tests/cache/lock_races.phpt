--TEST--
A lock that lapses and is taken in mid-release stays with its new owner, and a lost reply loses no lock
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached, Sandbox, Worker, Workers};

use function McProxy\Tests\{patience, show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
$log = ErrorLog::capture();
$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$cache = new McProxy\Cache($real->address());
$worker = new Worker();
$worker->run('$lock = (new McProxy\Cache())->lock("job", 600);');

foreach (['release()', 'refresh(5)'] as $call) {
    $worker->run('$lock->acquire();');
    $server->on('/^gets .*=job/', Fault::late(0.5))->requests();
    $worker->begin("return \$lock->$call;");
    waitFor('its look', fn () => preg_grep('/^gets .*=job/', $server->requests()));
    $next = $cache->lock('job', 600, 'next');
    $taken = $next->forceRelease() && $next->acquire();
    show($call, $taken, $worker->result(), $next->holder(), $next->release());
}

$server->on('/^add .*=job/', Fault::dropReply());
show('a lost reply', $worker->run('return [$lock->acquire(), $lock->holder() === $lock->owner()];'));
$cache->clear();

$real->use();
$workers = new Workers(32);
$workers->run(<<<'PHP'
    $lock = (new McProxy\Cache())->lock('count', 600);
    for ($turn = 0; $turn < 5; $turn++) {
        while (!$lock->acquire()) {
            usleep(2000);
        }
        file_put_contents($file, (int) file_get_contents($file) + 1);
        $lock->release() or exit('It was taken');
    }
    PHP, ['file' => $file = Sandbox::file('count')]);
show('32 workers, 5 turns', file_get_contents($file));

$worker = new Worker();
$worker->run('(new McProxy\Cache())->lock("orphan", 2)->acquire();');
$worker->kill();
$taken = $workers->run('$cache = new McProxy\Cache(); $lock = $cache->lock("orphan", 600);
    while (!($taken = $lock->acquire()) && !$cache->has("taken")) { usleep(50000); }
    return $taken && $cache->set("taken", 1);');
show('after a killed holder', count(array_filter($taken)));
?>
--EXPECT--
release(): true false "next" true
refresh(5): true false "next" true
a lost reply: [true,true]
32 workers, 5 turns: "160"
after a killed holder: 1
