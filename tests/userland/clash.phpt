--TEST--
Every error about a name that mcproxy has taken names the way out
--FILE--
<?php
use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

$cases = [
    ['auto', 'MC::stats(); eval("class MC extends ArrayObject {}");'],
    ['never', 'MC::stats(); eval("class MC extends ArrayObject {}");'],
    ['never', 'class memcachedb {}'],
    ['auto', 'MC::stats(); if ($argc) { class MC {} }'],
    ['always', 'MC::stats(); function declareIt() { class MC {} } declareIt();'],
    ['always', 'MC::stats(); eval("interface MC {}");'],
    ['auto', 'class Memcache {}'],
    ['auto', 'function declareIt() { class MemcachePool {} } declareIt();'],
    ['auto', 'function declareIt() { function memcache_get() {} } declareIt();'],
    ['auto', 'MC::stats(); class Own {} class_alias("Own", "MC");'],
    ['never', 'if (class_exists("MC")) { return; } class MC {}'],
    ['auto', 'class ArrayObject {}'],
];
foreach ($cases as [$mode, $code]) {
    $output = (new Php(ini: ['mcproxy.replace_userland' => $mode]))->run($code);
    echo preg_match('/leave .* out of mcproxy.legacy_classes|add \w+ to disable_functions/', $output, $match) ? $match[0] : ($output ? 'no advice' : 'no error'), "\n";
}

$own = 'function memcache_get($cache, $key) { return "own $key"; } echo memcache_get(new Memcache(), "get"), "\n";';
echo (new Php(ini: ['disable_functions' => 'memcache_get']))->run($own);
echo (new Php(ini: ['mcproxy.legacy_classes' => 'MC']))->run('class MemcachePool {} echo "own pool\n";');
?>
--EXPECT--
leave MC out of mcproxy.legacy_classes
leave MC out of mcproxy.legacy_classes
leave memcachedb out of mcproxy.legacy_classes
leave MC out of mcproxy.legacy_classes
leave MC out of mcproxy.legacy_classes
leave MC out of mcproxy.legacy_classes
leave Memcache, Memcache_Proxy and memcachedb out of mcproxy.legacy_classes
leave Memcache, Memcache_Proxy and memcachedb out of mcproxy.legacy_classes
add memcache_get to disable_functions
leave MC out of mcproxy.legacy_classes
no error
no advice
own get
own pool
