--TEST--
mcproxy.allowed_classes holds on every path that reads
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\connectMemcache;

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();
$client = $server->client();
$raw = connectMemcache($server->host, $server->port);
$db = new memcachedb();
$db->connect($server->host, $server->port);

class Allowed
{
}

class Guarded
{
    public static int $woken = 0;

    public function __wakeup(): void
    {
        self::$woken++;
    }
}

$value = [new Allowed(), new Guarded()];
$fails = fn () => throw new Exception();
$paths = [
    'get' => fn () => MC::get('fresh'),
    'getMulti' => fn () => MC::getMulti(['fresh', 'none'])['fresh'],
    'remember' => fn () => MC::remember('fresh', 60, $fails),
    'rememberMulti' => fn () => MC::rememberMulti(['fresh'], 60, $fails)['fresh'],
    'stale' => fn () => MC::get('stale') ?: MC::get('stale'),
    'staleIfError' => fn () => MC::remember('stale', 60, $fails, staleIfError: true),
    'reordered' => fn () => MC::get('reordered'),
    'writes that read first' => function () {
        MC::add('reordered', 1);
        MC::increment('reordered');
        MC::expire('reordered');
        return [];
    },
    'local cache' => function () {
        ini_set('mcproxy.local_ttl', '60');
        MC::get('fresh');
        $value = MC::get('fresh');
        ini_set('mcproxy.local_ttl', '0');
        return $value;
    },
    'Memcache_Proxy' => fn () => (new Memcache_Proxy())->get(['fresh'])['fresh'],
    'Memcache' => fn () => $raw->get('raw'),
    'Memcache, many' => fn () => $raw->get(['raw'])['raw'],
    'memcachedb' => fn () => $db->get('raw'),
    'get_cache' => fn () => $db->get_cache('page'),
];
foreach ($paths as $name => $read) {
    echo "$name:";
    foreach (['all', 'stdClass, \ALLOWED', ''] as $setting) {
        ini_set('mcproxy.allowed_classes', $setting);
        $client->plant('fresh', $value);
        $client->plant('stale', $value, age: 90);
        $client->set('reordered', serialize(['_dc_cache_time' => 60, '_dc_life_end' => time() + 600, '_dc_cache' => $value]), 1);
        $raw->set('raw', $value);
        $db->set_cache('page', $value);

        Guarded::$woken = 0;
        $classes = str_replace('__PHP_Incomplete_Class', '-', array_map(get_class(...), $read()));
        echo ' [', implode(' ', $classes), Guarded::$woken ? ', woken]' : ']';
    }
    echo "\n";
}
?>
--EXPECT--
get: [Allowed Guarded, woken] [Allowed -] [- -]
getMulti: [Allowed Guarded, woken] [Allowed -] [- -]
remember: [Allowed Guarded, woken] [Allowed -] [- -]
rememberMulti: [Allowed Guarded, woken] [Allowed -] [- -]
stale: [Allowed Guarded, woken] [Allowed -] [- -]
staleIfError: [Allowed Guarded, woken] [Allowed -] [- -]
reordered: [Allowed Guarded, woken] [Allowed -] [- -]
writes that read first: [, woken] [] []
local cache: [Allowed Guarded, woken] [Allowed -] [- -]
Memcache_Proxy: [Allowed Guarded, woken] [Allowed -] [- -]
Memcache: [Allowed Guarded, woken] [Allowed -] [- -]
Memcache, many: [Allowed Guarded, woken] [Allowed -] [- -]
memcachedb: [Allowed Guarded, woken] [Allowed -] [- -]
get_cache: [Allowed Guarded, woken] [Allowed -] [- -]
