--TEST--
Symfony pools on the last release share values with ours, and miss those that they would misread
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony', 'last release', 'zlib');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../../support/bootstrap.inc';

Memcached::start()->use();
$node = function (Php $php, string $tree): Closure {
    $worker = new Worker($php);
    $worker->run('
        require "Symfony/Component/Cache/autoload.php";
        require "Psr/SimpleCache/autoload.php";
        spl_autoload_register(function (string $class) use ($tree): void {
            $file = "$tree/adapters/src/" . strtr(substr($class, strlen("McProxy/Adapter/")), "\\\\", "/") . ".php";
            is_file($file) && require $file;
        });
    ', compact('tree'));
    return fn (string $code) => $worker->run('$cache = new McProxy\Adapter\Symfony\Adapter("test", 60);' . $code);
};
// The release's extension is built inside its tree.
$old = $node(Php::lastRelease(), dirname(getenv('MCPROXY_LAST_RELEASE'), 5));
$new = $node(new Php(), dirname(__DIR__, 3));

foreach (['ours' => [$old, $new], 'the release' => [$new, $old]] as $label => [$writer, $reader]) {
    $writer('$cache->clear(); $cache->get("a", fn ($item) => $item->tag("red") ? 1 : 0); $cache->save($cache->getItem("b")->set(2));');
    show("read by $label", ...$reader('return [$cache->get("a", fn () => 0), $cache->getItem("b")->get(), $cache->invalidateTags(["red"])];'));
    show('invalidated', $writer('return $cache->hasItem("a");'));
}
$old('$cache->save($cache->getItem("b")->set(2));');
show('getMultiple', $new('return (new Symfony\Component\Cache\Psr16Cache($cache))->getMultiple(["b"]);'));

$marshalling = '
    $marshaller = new Symfony\Component\Cache\Marshaller\DeflateMarshaller(new Symfony\Component\Cache\Marshaller\DefaultMarshaller());
    $cache = new McProxy\Adapter\Symfony\Adapter("test", marshaller: $marshaller);
';
$new('$cache->save($cache->getItem("many")->set("ours")->tag(array_map("strval", range(0, 1000))));');
$new($marshalling . '$cache->get("packed", fn () => "ours"); $cache->get("deleted", fn () => "ours");');
foreach (['packed', 'many'] as $key) {
    show($key, ...$old("return [\$cache->getItem('$key')->isHit(), \$cache->get('$key', fn () => 'theirs')];"));
}
$old('$cache->delete("deleted");');
show('afterwards', ...$new($marshalling . 'return [$cache->getItem("packed")->get(), $cache->hasItem("deleted")];'));
?>
--EXPECT--
read by ours: 1 2 true
invalidated: false
read by the release: 1 2 true
invalidated: false
getMultiple: {"b":2}
packed: false "theirs"
many: false "theirs"
afterwards: "theirs" false
