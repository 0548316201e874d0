--TEST--
A value too deep for unserialize_max_depth is refused with the cause, and whatever is stored can be read
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

function nest(int $depth, callable $wrap, mixed $value = 1): mixed
{
    while ($depth--) {
        $value = $wrap($value);
    }
    return $value;
}

class Box
{
    public function __construct(public mixed $inside)
    {
    }
}

class Packed extends Box
{
    public function __serialize(): array
    {
        return [$this->inside];
    }
    public function __unserialize(array $data): void
    {
        [$this->inside] = $data;
    }
}

$server = Memcached::start()->use();
$clients = [new Memcache(), new memcachedb(), new Memcache_Proxy()];
$clients[0]->addServer($server->host, $server->port);
$clients[1]->addServer($server->host, $server->port);
$inArray = fn ($value) => [$value];

$deep = nest(5000, $inArray);
show('MC', MC::set('k', 'old'), MC::set('k', $deep), MC::lastError(), MC::get('k'));
foreach ($clients as $client) {
    show($client::class, $client->set('k', $deep), $client->add('k', $deep), str_contains($client->lastError(), 'too deeply'));
}
show('remember', count(MC::remember('r', 60, fn () => $deep)), MC::lastError(), MC::remember('r', 60, fn () => 'next'));
show('a batch', MC::set(['a' => $deep, 'b' => 2]), MC::get('b'));
show('past the stack of serialize()', MC::set('k', nest(40000, $inArray)));
show('wide', MC::set('k', $wide = array_fill(0, 6000, ['a:1:{' => ['{']])), MC::get('k') === $wide);

ini_set('unserialize_max_depth', '20');
$readable = fn ($value) => @unserialize(serialize($value)) !== false;
$wraps = [
    $inArray,
    fn ($value) => new Box($value),
    fn ($value) => new Packed($value),
    fn ($value) => (object) ['a' => $value],
    fn ($value) => [...range(1, 40), '}}}";', $value],
];
$agree = $stored = 0;
foreach ($wraps as $wrap) {
    foreach ([1, [], new stdClass(), str_repeat('a:1:{', 50)] as $leaf) {
        foreach (range(18, 21) as $depth) {
            $value = nest($depth, $wrap, $leaf);
            $stored += $raw = $clients[0]->set('raw', $value);
            $agree += $raw === $readable($value) && MC::set('k', $value) === $readable([$value]);
        }
    }
}
show('agrees with unserialize()', $agree, $stored);

$cycle = new Box(null);
$cycle->inside = [$cycle];
show('a cycle', MC::set('k', $cycle));
$cycle->inside = null; // At its end PHP frees no cycle, which would show as a leak.
ini_set('unserialize_max_depth', '0');
show('no limit', MC::set('k', $value = nest(100, $inArray)), MC::get('k') === $value);
?>
--EXPECTF--
MC: true false "The value for \"k\" is nested too deeply to be read back: unserialize_max_depth is 4096" false
Memcache: false false true
memcachedb: false false true
Memcache_Proxy: false false true
mcproxy: Key sha256:454349e422f0 is failing: its value is too large, or the server is full, at %sdepth.php:46
remember: 1 "The value for \"r\" is nested too deeply to be read back: unserialize_max_depth is 4096" "next"
a batch: false 2
past the stack of serialize(): false
wide: true true
agrees with unserialize(): 80 55
a cycle: true
no limit: true true
