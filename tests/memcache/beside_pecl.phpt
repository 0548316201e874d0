--TEST--
Memcache: it takes pecl/memcache's signatures, and beside that extension overrides all of its methods
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Php, Worker};

require __DIR__ . '/../support/bootstrap.inc';

// A subclass that repeats every one of their signatures, as one written for them may.
[$methods, $poolMethods] = (new Worker(Php::oldNode()))->run(<<<'PHP'
    $parameter = fn (ReflectionParameter $it) => ($it->isOptional() && !($it->getType()?->allowsNull() ?? true)
        ? "{$it->getType()}|null" : $it->getType())
        . ($it->isPassedByReference() ? ' &$' : ' $') . $it->name . ($it->isOptional() ? ' = null' : '');
    $method = fn (ReflectionMethod $it) => "function $it->name(" . implode(', ', array_map($parameter, $it->getParameters())) . ')'
        . (($type = $it->getReturnType() ?? $it->getTentativeReturnType()) ? ": $type" : '') . ' { throw new Exception(); }';
    return array_map(fn ($class) => array_map($method, (new ReflectionClass($class))->getMethods()), ['Memcache', 'MemcachePool']);
    PHP);
$subclass = fn (string $parent, array $methods) => "class Site extends $parent {" . implode("\n", $methods) . '} echo "loaded\n";';

echo count($methods), " methods\n";
echo (new Php())->run($subclass('Memcache', $methods));
echo (new Php())->run($subclass('MemcachePool', $poolMethods));

foreach ([['memcache', 'mcproxy'], ['mcproxy', 'memcache']] as $extensions) {
    echo (new Php($extensions))->run($subclass('McProxy\Memcache', $methods) . <<<'PHP'
        foreach ([McProxy\Memcache::class, Memcache_Proxy::class, memcachedb::class] as $class) {
            $owners = array_map(fn ($method) => $method->getExtensionName(), (new ReflectionClass($class))->getMethods());
            echo $class, ' ', json_encode([is_subclass_of($class, 'Memcache'), ...array_unique($owners)]), "\n";
        }
        PHP);
}
?>
--EXPECT--
24 methods
loaded
loaded
loaded
McProxy\Memcache [true,"mcproxy"]
Memcache_Proxy [true,"mcproxy"]
memcachedb [true,"mcproxy"]
loaded
McProxy\Memcache [true,"mcproxy"]
Memcache_Proxy [true,"mcproxy"]
memcachedb [true,"mcproxy"]
