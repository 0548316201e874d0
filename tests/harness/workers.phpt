--TEST--
Test support: workers keep their state, and neither output nor a crash goes unnoticed
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php, Worker, Workers};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$log = ErrorLog::capture();

$workers = new Workers(3);
$workers->run('$n = $id * $factor;', ['factor' => 10]);
$workers->all[1]->kill();
echo json_encode($workers->run('return ++$n;')), "\n";

$worker = $workers->all[0];
var_dump($worker->run('return ini_get("mcproxy.servers");') === $server->address());
echo $worker->run('error_log("logged"); return checkpoint("paused") . "!";'), "\n";
echo $worker->proceed('resumed')->result(), "\n";
echo json_encode($log->lines()), "\n";

echo $worker->begin('exit("bye\n");')->finish();
echo (new Php(ini: ['user_agent' => '"a; $b\\']))->run('echo ini_get("user_agent"), $argv[1], "\n";', '!');

foreach (['echo "noise";', 'exec("kill -KILL " . getmypid());'] as $code) {
    try {
        (new Worker())->run($code);
    } catch (RuntimeException $e) {
        echo strtok($e->getMessage(), "\n"), "\n";
    }
}
?>
--EXPECT--
{"0":1,"2":21}
bool(true)
paused
resumed!
["logged"]
bye
"a; $b\!
A worker printed:
A worker ended:
