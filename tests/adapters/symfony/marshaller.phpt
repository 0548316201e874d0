--TEST--
The Symfony adapter stores only what its marshaller gives, and rebuilds once what that cannot read
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony', 'sodium');
?>
--FILE--
<?php
use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\{Memcached, Php, Sandbox, Workers};
use Symfony\Component\Cache\Marshaller\SodiumMarshaller;

use function McProxy\Tests\show;

require __DIR__ . '/Lines.inc';

$server = Memcached::start()->use();
[$first, $second] = [sodium_crypto_box_keypair(), sodium_crypto_box_keypair()];
$with = fn (string ...$keys) => new Adapter('test', marshaller: new SodiumMarshaller($keys));
$inClear = fn () => count(array_filter($server->client()->keys(), fn ($key) => str_contains($server->client()->get($key)->bytes ?? '', 'secret')));

$cache = $with($first);
$cache->setLogger($log = new Lines());
$cache->get('built', fn () => 'secret');
$cache->save($cache->getItem('saved')->set(['secret']));
show('encrypted', $inClear(), $cache->get('built', fn () => 'again'), $cache->getItem('saved')->get());
show('a rotated key', $with($second, $first)->getItem('built')->get());
show('another key, or none', $with($second)->hasItem('built'), (new Adapter('test'))->hasItem('built'));
show('refused', $cache->save($cache->getItem('c')->set(fn () => 1)), $cache->get('c', fn () => fn () => 2)(), $log->take()[0]);

(new Adapter('test'))->get('plain', fn () => 'secret');
show('stored without it', $inClear(), $cache->getItem('plain')->get());

$builds = Sandbox::file('builds');
$answers = (new Workers(16, new Php(['mcproxy', 'sodium'])))->run('
    require $file;
    $marshaller = new Symfony\Component\Cache\Marshaller\SodiumMarshaller([$second]);
    return (new McProxy\Adapter\Symfony\Adapter("test", marshaller: $marshaller))->get("built", function () use ($builds) {
        file_put_contents($builds, "x", FILE_APPEND);
        usleep(100000);
        return "rebuilt";
    });
', compact('builds', 'second') + ['file' => __DIR__ . '/../autoload.inc']);
show('unreadable', ['builds' => filesize($builds)], array_count_values($answers), $with($second)->getItem('built')->get());
?>
--EXPECT--
encrypted: 0 "secret" ["secret"]
a rotated key: "secret"
another key, or none: false false
refused: false 2 "Cannot save the value of sha256:2e7d2c03a950: the marshaller refused it"
stored without it: 1 "secret"
unreadable: {"builds":1} {"rebuilt":16} "rebuilt"
