--TEST--
The class file is replaced when opcache keeps it in memory or in its file cache, or preloads it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('opcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Sandbox};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$site = __DIR__ . '/site.inc';
$report = 'echo json_encode([(new ReflectionClass("MC"))->isInternal(), MC::set("page:a", 1), SiteCache::page("a")]), "\n";';

$script = Sandbox::file('page.php', "<?php require '$site'; opcache_is_script_cached('$site') || exit('not cached'); $report");
echo 'memory: ', (new Php(['mcproxy', 'opcache']))->run($script);

$directory = Sandbox::directory('opcache');
$php = new Php(['mcproxy', 'opcache'], ['opcache.file_cache' => $directory, 'opcache.file_cache_only' => 1]);
$script = Sandbox::file('page.php', "<?php require '$site'; $report");
echo 'into the file cache: ', $php->run($script);
show('it is there', count(glob("$directory/*$site.bin")));
echo 'out of it: ', $php->run($script);
$php = new Php(['mcproxy', 'opcache'], ['opcache.file_cache' => $directory, 'opcache.file_cache_only' => 1, 'mcproxy.legacy_classes' => 'Memcache_Proxy, memcachedb']);
echo 'with other legacy classes: ', $php->run($script);

$preload = Sandbox::file('preload.php', "<?php require '$site';");
// Preloading leaks PHP's own function table, with or without the extension.
putenv('MCPROXY_LEAKS=0');
// PHP refuses to preload as root unless a user is named.
$user = ['opcache.preload_user' => trim(shell_exec('id -un'))];
echo 'preloaded: ', (new Php(['mcproxy', 'opcache'], ['opcache.preload' => $preload] + $user))->run($report);
?>
--EXPECT--
memory: [true,true,1]
into the file cache: [true,true,1]
it is there: 1
out of it: [true,true,1]
with other legacy classes: [false,true,1]
preloaded: [true,true,1]
