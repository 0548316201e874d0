--TEST--
diagnose() and phpinfo() name a refused host store, and do not create mcproxy.local_file
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$log = ErrorLog::capture();
$ini = ['mcproxy.local_file' => $path = Sandbox::path('store'), 'mcproxy.local_size' => '1M'];
$showInfo = static function () use ($ini): void {
    $info = (new Php(ini: $ini))->run('(new ReflectionExtension("mcproxy"))->info();');
    echo implode("\n", preg_grep('/^(mcproxy support|host store)/', explode("\n", $info))), "\n";
};

$showInfo();
showProblems('not yet made', checksOf($ini + ['mcproxy.servers' => Memcached::start()->address()]));
show('created', file_exists($path));

(new Php(ini: $ini))->run('McProxy\Cache::stats();');
$showInfo();

chmod($path, 0644);
$showInfo();
showProblems('open to others', checksOf($ini));
showProblems('no such folder', checksOf(['mcproxy.local_file' => Sandbox::path('missing') . '/store']));
?>
--EXPECTF--
mcproxy support => enabled
host store => ok => The file that mcproxy.local_file names, to be created when the cache is first used.
not yet made: nothing is wrong
created: false
mcproxy support => enabled
host store => ok => The file that mcproxy.local_file names: 1024 KB, 0% filled, with 0 of at most 256 missed writes.
mcproxy support => loaded, with problems: see the checks below
host store => PROBLEM => The file that mcproxy.local_file names is refused: its mode is 0644, and must be 0600. %s
open to others:
  host store - The file that mcproxy.local_file names is refused: its mode is 0644, and must be 0600. %s
no such folder:
  host store - The file that mcproxy.local_file names is refused: it cannot be created: No such file or directory. %s
