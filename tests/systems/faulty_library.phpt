--TEST--
PHP starts with a warning if the libmemcached that it loads is 1.1.0 to 1.1.3
--FILE--
<?php
use McProxy\Tests\{Php, Process, Sandbox};

use function McProxy\Tests\libmemcachedVersion;

require __DIR__ . '/../support/bootstrap.inc';

$loaded = libmemcachedVersion();
preg_match('~/\S+/libmemcached\.so\S*~', file_get_contents('/proc/self/maps'), $library);

// A copy of the real library that gives another version.
foreach (['1.1.0', '1.1.3', '1.1.4', '1.2.0'] as $version) {
    $directory = Sandbox::directory('lib');
    $bytes = str_replace("$loaded\0", str_pad($version, strlen($loaded) + 1, "\0"), file_get_contents($library[0]));
    file_put_contents("$directory/libmemcached.so.11", $bytes);

    $command = [...(new Php(ini: ['display_startup_errors' => 1]))->command(PHP_BINARY), '-r', 'echo "runs";'];
    $process = new Process($command, environment: ['LD_LIBRARY_PATH' => "$directory:" . dirname($library[0])]);
    echo "$version: ", trim(Php::outcome($process)), "\n";
}
?>
--EXPECT--
1.1.0: Warning: mcproxy: libmemcached 1.1.0 can return another key's value after a timeout: use 1.0.18, or 1.1.4 or later in Unknown on line 0
runs
1.1.3: Warning: mcproxy: libmemcached 1.1.3 can return another key's value after a timeout: use 1.0.18, or 1.1.4 or later in Unknown on line 0
runs
1.1.4: runs
1.2.0: runs
