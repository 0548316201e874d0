--TEST--
Exceptions from __wakeup, __unserialize, __serialize and autoloaders propagate, and leak nothing
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();
$client = $server->client();
$raw = connectMemcache($server->host, $server->port);

class Sleeper
{
    public function __wakeup(): void
    {
        throw new LogicException('__wakeup');
    }
}

class Modern
{
    public function __unserialize(array $data): void
    {
        throw new TypeError('__unserialize');
    }
}

class Unstorable
{
    public function __serialize(): array
    {
        throw new LogicException('__serialize');
    }
}

spl_autoload_register(fn (string $class) => $class === 'Absent' ? throw new LogicException('autoload') : null);

MC::set('plain', 'old');
MC::set('sleeper', [str_repeat('x', 30000), new Sleeper()]);
MC::set('modern', new Modern());
$raw->set(['raw' => new Sleeper(), 'text' => 'text']);
$client->set('reordered', serialize(['_dc_cache_time' => 60, '_dc_life_end' => time() + 600, '_dc_cache' => new Sleeper()]), 1);
$client->set('absent', 'a:1:{i:0;O:6:"Absent":0:{}}', 1);

$calls = [
    'get' => fn () => MC::get('sleeper'),
    'get, modern' => fn () => MC::get('modern'),
    'get, reordered' => fn () => MC::get('reordered'),
    'getMulti' => fn () => MC::getMulti(['plain', 'sleeper', 'modern']),
    'remember' => fn () => MC::remember('sleeper', 60, fn () => 1),
    'rememberMulti' => fn () => MC::rememberMulti(['cold', 'sleeper'], 60, fn () => []),
    'raw get' => fn () => $raw->get(['text', 'raw', 'absent']),
    'raw get, absent' => fn () => $raw->get('absent'),
    'set' => fn () => MC::set('plain', [str_repeat('x', 1000), new Unstorable()]),
    'add' => fn () => MC::add('cold', new Unstorable()),
    'built' => fn () => MC::remember('cold', 60, fn () => new Unstorable()),
    'raw set' => fn () => $raw->set('text', new Unstorable()),
];
function thrownBy(callable $call): string
{
    try {
        $call();
        return 'nothing';
    } catch (Throwable $thrown) {
        return $thrown->getMessage();
    }
}
foreach ($calls as $name => $call) {
    echo "$name: ", thrownBy($call);
    // A key that keeps failing is logged, which allocates once.
    array_map(thrownBy(...), array_fill(0, 10, $call));
    $before = memory_get_usage();
    for ($round = 0; $round < 50; $round++) {
        thrownBy($call);
    }
    echo memory_get_usage() - $before < 50 * 16 ? "\n" : " leaks\n";
}
showCall('untouched', [MC::get('plain'), $raw->get('text'), unserialize($client->get('cold')->bytes)['_dc_lease_end'] ?? null, MC::stats()['request']['waits']]);
?>
--EXPECT--
get: __wakeup
get, modern: __unserialize
get, reordered: __wakeup
getMulti: __wakeup
remember: __wakeup
rememberMulti: __wakeup
raw get: __wakeup
raw get, absent: autoload
set: __serialize
add: __serialize
built: __serialize
raw set: __serialize
untouched: ["old","text",null,0]
