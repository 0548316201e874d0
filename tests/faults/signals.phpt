--TEST--
Signals during a wait put no reply out of step, and fail no call unless libmemcached is 1.0.18
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\{keyOn, libmemcachedVersion, waitFor};

require __DIR__ . '/faults.inc';

$signalsEndWaits = libmemcachedVersion() === '1.0.18';
$servers = [Memcached::start(), Memcached::start()];
$servers[0]->use($servers[1]);
$keys = array_map(fn ($server) => keyOn($server), $servers);
MC::set($keys[0], 'first');
MC::set($keys[1], 'second');

$worker = new Worker();
$worker->run('pcntl_signal(SIGUSR1, function () use (&$signals) { $signals++; }, false);');
$read = 'report(); $values = MC::getMulti($keys); pcntl_signal_dispatch(); return [array_values($values), MC::lastError()];';

$servers[0]->pause();
$servers[1]->pause();
$worker->begin($read, compact('keys'))->result();
for ($sent = 0; $sent < 5; $sent++) {
    usleep(20000);
    $worker->process->signal(SIGUSR1);
}
$servers[0]->resume();
$servers[1]->resume();
[$values, $error] = $worker->result();
if ($signalsEndWaits && str_ends_with((string) $error, 'connection lost') && !array_diff($values, ['first', 'second'])) {
    [$values, $error] = $worker->run('return [array_values(MC::getMulti($keys)), MC::lastError()];');
}
echo json_encode([$values, $error]), "\n";
var_dump($worker->run('return $signals > 0;'));

// Nor does a stream of them start the timeout afresh each time.
$servers[0]->pause();
$worker->begin('ini_set("mcproxy.timeout", "0.2"); return [MC::get($keys[0]), strstr(MC::lastError(), " ")];');
waitFor('the timeout', function () use ($worker) {
    $worker->process->signal(SIGUSR1);
    return $worker->hasResult();
});
[$value, $cause] = $worker->result();
var_dump($value, $cause === ' timed out' || ($signalsEndWaits && $cause === ' connection lost'));
?>
--EXPECT--
[["first","second"],null]
bool(true)
bool(false)
bool(true)
