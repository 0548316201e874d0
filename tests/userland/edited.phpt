--TEST--
An edited class stops compilation with a message that names the edit, unless the setting says otherwise
--FILE--
<?php
use McProxy\Tests\{Php, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

$edited = fn (string $from, string $to) => Sandbox::file('MC.php', str_replace($from, $to, file_get_contents(__DIR__ . '/site.inc')));
$require = fn (string $file, string $mode = 'auto') => trim((new Php(ini: ['mcproxy.replace_userland' => $mode, 'fatal_error_backtraces' => 0]))->run("echo require '$file';"));

$prefixed = $edited('->get($name)', '->get("shop:" . $name)');
echo $require($prefixed), "\n", $require($prefixed, 'always'), "\n", $require(__DIR__ . '/site.inc', 'never'), "\n";

$edits = [
    ['->get($name)', '->get(self::PREFIX . $name)'],
    ['->get($name)', '->get(md5($name))'],
    ['->get($name)', '->get(__DIR__ . $name)'],
    ['->get($name)', '->get((fn () => $name)())'],
    ['$life = (', 'global $site; $life = ('],
    ['1295999', '86400'],
    ['parent::connect', 'parent::addServer'],
    ['extends \Memcache', 'extends Memcached'],
    ['public $closed', 'public $hits, $closed'],
    // These use no word that the original lacks.
    ['private static function _proxy', 'public static function _proxy'],
    ['static function get', 'static function close'],
    ['$timeout = 3600', '$timeout = 0'],
    ['$debug = false', '$debug = true'],
];
foreach ($edits as [$from, $to]) {
    echo preg_replace('/.* class (\w+), .*: (".*") is not .*/', '$1: $2', $require($edited($from, $to))), "\n";
}
?>
--EXPECTF--
Fatal error: mcproxy cannot replace class MC, which has been edited: "shop:" is not in the original. To keep your class, leave MC out of mcproxy.legacy_classes in php.ini. Otherwise remove the file, or move the change to a subclass, or set mcproxy.replace_userland=always to drop it in %sMC.php on line 9
the end of the file
Fatal error: Cannot %s class MC%s
MC: "PREFIX"
MC: "md5"
MC: "__DIR__"
MC: "function"
Memcache_Proxy: "global"
Memcache_Proxy: "86400"
Memcache_Proxy: "addServer"
Memcache_Proxy: "Memcached"
Memcache_Proxy: "hits"
MC: "public _proxy()"
MC: "public close()"
MC: "$timeout = 0"
memcachedb: "$debug = true"
