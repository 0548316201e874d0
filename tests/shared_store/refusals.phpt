--TEST--
An unfit block is logged once, stays as it is, and costs no call; a process that changes user changes block
--FILE--
<?php
use McProxy\Tests\{Memcached, UsersBlock};

use function McProxy\Tests\{shimmed, show};

require __DIR__ . '/shared_store.inc';

$server = Memcached::start()->use();
$start = shimmed(__DIR__ . '/../host/identity_shim.c');
$block = new UsersBlock();
$good = file_get_contents($path = $block->make());
$plant = fn (string $bytes, int $mode = 0600) => file_put_contents($path, $bytes) !== false && chmod($path, $mode);
$job = function (string $variable = 'SHIM_NOTHING=1') use ($start, $block) {
    $worker = $start($block->php());
    $works = $worker->run('putenv($variable); return MC::set("key", $variable) && MC::get("key") === $variable
        && MC::stats()["host"]["hits"] === 1;', compact('variable'));
    $worker->close();
    return $works;
};

$cases = [
    'owner' => [$good, 0600, 'SHIM_USER=4242'],
    'mode' => [$good, 0660],
    'size' => [substr($good, 0, 65536), 0600],
    'version' => [substr_replace($good, str_repeat("\x7f", 8), 8, 8), 0600],
    'damaged' => [str_repeat('x', strlen($good)), 0600],
    'no room' => ['', 0600, 'SHIM_DISK_FULL=1'],
];
foreach ($cases as $name => $case) {
    [$bytes, $mode, $variable] = $case + [2 => 'SHIM_NOTHING=1'];
    $block->remove();
    $plant($bytes, $mode);
    $works = $job($variable) && $job($variable) && file_get_contents($path) === $bytes;
    echo "$name: ", $works ? '' : 'FAILED ', preg_replace('/^.* memory "[^"]+": /m', '', implode("\n", $log->lines())), "\n";
}

show('With room again', $job(), $block->files() === [$path], $log->lines());
$plant($good, 0644);
$job();
echo 'The next trouble: ', implode("\n", $log->lines()), "\n";

$plant($good);
$changer = $start($block->php());
$missAs = fn (string $variable) => $changer->run(
    'putenv($variable); $cache = new McProxy\Cache($address); $cache->get("none"); return MC::stats()["host"]["misses"];',
    ['variable' => $variable, 'address' => $server->address()],
);
$missAs('SHIM_USER');
$before = md5_file($path);
show('As another user', $missAs('SHIM_USER=4242'), md5_file($path) === $before, count($log->lines()));
show('And back', $missAs('SHIM_USER'), $block->php()->run('echo MC::stats()["host"]["misses"];'));
?>
--EXPECTF--
owner: its owner is user %d, and this process runs as 4242
mode: its mode is 0660, and must be 0600
size: its size is 65536 bytes, and mcproxy.local_size is %d; remove it to have a new one made
version: its layout version is %d, and this release has %d; remove it to have a new one made
damaged: it is not a file that mcproxy made
no room: it cannot have its %d bytes: No space left on device
With room again: true true []
The next trouble: mcproxy: Warning: only forked processes share the host store, without the shared memory "/mcproxy-%d-v%d-%dk": its mode is 0644, and must be 0600
As another user: 1 true 1
And back: 2 "2"
