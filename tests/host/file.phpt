--TEST--
A local_file is made private, and an unfit one gets a warning, stays as it is, and does not stop the site
--FILE--
<?php
use McProxy\Tests\{Memcached, Sandbox, Workers};

use function McProxy\Tests\{host, shimmed, show, tally};

require __DIR__ . '/host.inc';

Memcached::start()->use();
$start = shimmed(__DIR__ . '/identity_shim.c');
$directory = Sandbox::directory('stores');
umask(0);

$workers = new Workers(6, host(['mcproxy.local_file' => " $directory/good ", 'mcproxy.local_size' => '1M']));
$workers->run('MC::get("key"); MC::stats();');
show('Made by six at once', array_slice(scandir($directory), 2), decoct(fileperms("$directory/good") & 0777));
show('And shared', tally($workers->run('return MC::stats()["host"]["misses"];')), $log->lines());

$good = file_get_contents("$directory/good");
$file = function (string $bytes, int $mode = 0600) {
    chmod($path = Sandbox::file('store', $bytes), $mode);
    return $path;
};
symlink("$directory/good", $link = Sandbox::path('link'));
$cases = [
    'owner' => [$file($good), 'SHIM_USER=4242'],
    'mode' => [$file($good, 0640)],
    'size' => [$file(substr($good, 0, 65536))],
    'empty' => [$file('')],
    'version' => [$file(substr_replace($good, "\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f", 8, 8))],
    'foreign' => [$file(str_repeat('x', strlen($good)))],
    'link' => [$link],
    'directory' => [$directory],
    'no directory' => ["$directory/none/store"],
    'relative' => ['store'],
    'full disk' => ["$directory/new", 'SHIM_DISK_FULL=1'],
    'full disk, old file' => [$file($good), 'SHIM_DISK_FULL=1'],
];
foreach ($cases as $name => $case) {
    [$path, $variable] = $case + [1 => 'SHIM_NOTHING=1'];
    $contents = fn () => is_file($path) ? md5_file($path) : null;
    $before = $contents();
    $worker = $start(host(['mcproxy.local_file' => $path, 'mcproxy.local_size' => '1M']));
    $works = $worker->run('putenv($variable); return MC::set("key", $name) && MC::get("key") === $name;', compact('variable', 'name'));
    $worker->close();
    echo "$name: ", $works && $contents() === $before ? '' : 'FAILED ', str_replace($path, 'FILE', implode("\n", $log->lines())), "\n";
}
show('Left behind', array_slice(scandir($directory), 2));
?>
--EXPECTF--
Made by six at once: ["good"] "600"
And shared: {"6":6} []
owner: mcproxy: Warning: running without mcproxy.local_file "FILE": its owner is user %d, and this process runs as 4242
mode: mcproxy: Warning: running without mcproxy.local_file "FILE": its mode is 0640, and must be 0600
size: mcproxy: Warning: running without mcproxy.local_file "FILE": its size is 65536 bytes, and mcproxy.local_size is 1048576; remove it to have a new one made
empty: mcproxy: Warning: running without mcproxy.local_file "FILE": its size is 0 bytes, and mcproxy.local_size is 1048576; remove it to have a new one made
version: mcproxy: Warning: running without mcproxy.local_file "FILE": its layout version is %d, and this release has %d; remove it to have a new one made
foreign: mcproxy: Warning: running without mcproxy.local_file "FILE": it is not a file that mcproxy made
link: mcproxy: Warning: running without mcproxy.local_file "FILE": it cannot be opened: it is a symbolic link
directory: mcproxy: Warning: running without mcproxy.local_file "FILE": it cannot be opened: Is a directory
no directory: mcproxy: Warning: running without mcproxy.local_file "FILE": it cannot be created with 1048576 bytes: No such file or directory
relative: mcproxy: Warning: running without mcproxy.local_file "FILE": its path must be absolute
full disk: mcproxy: Warning: running without mcproxy.local_file "FILE": it cannot be created with 1048576 bytes: No space left on device
full disk, old file: mcproxy: Warning: running without mcproxy.local_file "FILE": it cannot have its 1048576 bytes: No space left on device
Left behind: ["good"]
