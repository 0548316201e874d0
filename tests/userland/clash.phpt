--TEST--
PHP refuses a class name that mcproxy has taken, and MemcachePool and the functions give way wherever they are declared
--FILE--
<?php
use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

// A debug PHP checks a call that was compiled for our function against our signature, whichever function then runs.
$call = PHP_DEBUG ? 'memcache_get(new Memcache(), "key");' : 'memcache_get();';
$cases = [
    ['auto', 'MC::stats(); eval("class MC extends ArrayObject {}");'],
    ['never', 'MC::stats(); eval("class MC extends ArrayObject {}");'],
    ['never', 'class memcachedb {}'],
    ['auto', 'MC::stats(); if ($argc) { class MC {} }'],
    ['always', 'MC::stats(); function declareIt() { class MC {} } declareIt();'],
    ['always', 'MC::stats(); eval("interface MC {}");'],
    ['auto', 'class Memcache {}'],
    ['auto', 'function declareIt() { class MemcachePool { const OWN = "own pool"; } } declareIt(); echo MemcachePool::OWN;'],
    ['auto', 'function declareIt() { function memcache_get() { echo "own get"; } } declareIt(); ' . $call],
    ['auto', 'MC::stats(); class Own {} class_alias("Own", "MC");'],
    ['never', 'if (class_exists("MC")) { return; } class MC {}'],
];
foreach ($cases as [$mode, $code]) {
    $output = (new Php(ini: ['mcproxy.replace_userland' => $mode]))->run($code);
    echo preg_match('/Cannot (?:re)?declare \w+ (\w+)/', $output, $match) ? "$match[1] is taken" : ($output ?: 'no error'), "\n";
}

$own = 'function memcache_get($cache, $key) { return "own $key"; } echo memcache_get(new Memcache(), "get"), "\n";';
echo (new Php(ini: ['disable_functions' => 'memcache_get']))->run($own);
echo (new Php(ini: ['mcproxy.legacy_classes' => 'MC']))->run('class MemcachePool {} echo "own pool\n";');
?>
--EXPECT--
MC is taken
MC is taken
memcachedb is taken
MC is taken
MC is taken
MC is taken
Memcache is taken
own pool
own get
MC is taken
no error
own get
own pool
