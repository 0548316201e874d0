--TEST--
Memcache: subclasses load with pecl/memcache's types and with none
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

const TYPED = <<<'PHP'
    public function set(array|string $key, mixed $value = null, int $flags = 0, int $exptime = 0, int $cas = 0): bool
    {
        return parent::set("site:$key", $value, $flags, $exptime);
    }
    public function get(array|string $key, mixed &$flags = null, mixed &$cas = null): mixed
    {
        return parent::get("site:$key", $flags, $cas);
    }
    public function delete(array|string $key, int $exptime = 0): array|bool
    {
        return parent::delete("site:$key");
    }
    public function increment(array|string $key, int $value = 1, int $defval = 0, int $exptime = 0): array|int|bool
    {
        return parent::increment("site:$key", $value);
    }
    PHP;

const USE_IT = <<<'PHP'
    $cache = new Site();
    $cache->addServer($argv[1], (int) $argv[2]);
    echo json_encode([$cache->set('n', 1), $cache->increment('n'), $cache->get('n'), $cache->delete('n')]);
    PHP;

ini_set('mcproxy.timeout', '30');
$server = Memcached::start()->use();
$untyped = preg_replace(
    ['/\): [\w|]+/', '/[\w|]+ (?=&?\$\w+[,) ])/', '/public/', '/\$key(?=[,)].*\n\{)/'],
    [')', '', '#[ReturnTypeWillChange] public', '$key = ""'],
    TYPED,
);

foreach ([['Memcache', TYPED], ['Memcache', $untyped], ['memcachedb', $untyped], ['Memcache_Proxy', $untyped]] as [$parent, $methods]) {
    echo $parent, $methods === TYPED ? ', typed: ' : ', untyped: ';
    echo (new Php())->run("class Site extends $parent { $methods }" . USE_IT, $server->host, (string) $server->port), "\n";
}

class Careless extends Memcache
{
    public function __construct(public string $name)
    {
    }
}
$cache = new Careless('no parent constructor');
$cache->extra = 'a dynamic property';
echo json_encode([$cache->connect($server->host, $server->port), $cache->set('k', 1), $cache]), "\n";
?>
--EXPECT--
Memcache, typed: [true,2,2,true]
Memcache, untyped: [true,2,2,true]
memcachedb, untyped: [true,2,2,true]
Memcache_Proxy, untyped: [true,2,2,true]
[true,true,{"name":"no parent constructor","extra":"a dynamic property"}]
