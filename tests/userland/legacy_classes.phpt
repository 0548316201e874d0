--TEST--
mcproxy.legacy_classes chooses the classes that are declared, and leaves the other names to the program
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$run = fn (string $list, string $code) => trim((new Php(ini: ['mcproxy.legacy_classes' => $list]))->run($code));

$declared = 'echo implode(" ", array_filter(["Memcache", "Memcache_Proxy", "MC", "memcachedb"], "class_exists"));';
foreach ([' ALL ', 'On', '', 'None', 'Off', ' memcache ', 'mc', '\MC , MEMCACHEDB,', 'Memcache_Proxy MC'] as $list) {
    show("\"$list\"", $run($list, $declared));
}
echo $run('Memcache, Memcached', $declared), "\n";

echo $run('Memcache', 'class MC { const OWN = "own MC"; } class memcachedb {} echo MC::OWN;'), "\n";
echo $run('MC', 'class Memcache {} echo json_encode([MC::set("k", [1]), MC::remember("k", 60, fn () => 2)]);'), "\n";
echo $run('none', <<<'PHP'
    $ours = new ReflectionExtension('mcproxy');
    $names = [...$ours->getClassNames(), ...array_keys($ours->getFunctions() + $ours->getConstants())];
    echo json_encode([preg_grep('/^memcache|^MC$/i', $names), ini_get('memcache.hash_strategy'), ini_set('mcproxy.legacy_classes', 'all')]);
    ob_start();
    $ours->info();
    echo "\n" . implode(preg_grep('/^Base class/', explode("\n", ob_get_clean())));
    PHP), "\n";
?>
--EXPECTF--
" ALL ": "Memcache Memcache_Proxy MC memcachedb"
"On": "Memcache Memcache_Proxy MC memcachedb"
"": ""
"None": ""
"Off": ""
" memcache ": "Memcache"
"mc": "MC"
"\MC , MEMCACHEDB,": "Memcache MC memcachedb"
"Memcache_Proxy MC": "Memcache Memcache_Proxy MC"
%Amcproxy.legacy_classes must be all, none, or a list of Memcache, Memcache_Proxy, MC and memcachedb, "Memcache, Memcached" given in Unknown on line 0
Memcache Memcache_Proxy MC memcachedb
own MC
[true,[1]]
[[],"consistent",false]
Base class => none
