--TEST--
A refused connection is tried once in a request, and ten times a second in a long one
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

require __DIR__ . '/../faults/faults.inc';
ini_restore('mcproxy.timeout');

$server = Memcached::start()->use();
$start = shimmed(__DIR__ . '/connect_shim.c');
$workers = [];
foreach (hosts() as $class => $host) {
    $workers[$class] = $start(fn () => caller($class, $host));
    $workers[$class]->run('putenv("CONNECT_LOG=$connects");', ['connects' => Sandbox::file('connects')]);
}

$server->stop();
showAll('2000 gets', runAll($workers, <<<'PHP'
    $began = now();
    for ($i = 0; $i < 2000; $i++) {
        $cache->get("$k$i");
    }
    $count = strlen(file_get_contents($connects));
    return $count >= 1 && $count <= 2 + 10 * (now() - $began) ? 'a connect for each 0.1 s' : "$count connects";
    PHP));

$server->restart();
showAll('the next request', runAll($workers, '$cache = $cache->nextRequest(); return $cache->set("{$k}a", 1);'));

$server->stop();
showAll('refused again', runAll($workers, 'return [$cache->get("{$k}a"), $cache->get("{$k}a")];'));
$server->restart();
showAll('later in that request', runAll($workers, 'usleep(120000); return $cache->set("{$k}a", 1);'));
?>
--EXPECT--
2000 gets: "a connect for each 0.1 s"
the next request: true
refused again: [false,false]
later in that request: true
