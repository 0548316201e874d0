--TEST--
Pools: Memcache moves a dead server's keys to where pecl/memcache does, from the first call on
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php, Sandbox, Worker};

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
ini_set('mcproxy.timeout', '30');
$servers = [Memcached::start(), Memcached::start()];
$ports = [$servers[0]->port, Sandbox::port(), $servers[1]->port, Sandbox::port()];

function outcome(Worker $worker, array $ini, string $calls, bool $online): array
{
    global $servers, $ports;

    $result = $worker->run(<<<'PHP'
        error_reporting(E_ALL & ~E_NOTICE & ~E_DEPRECATED);
        array_map(ini_set(...), array_keys($ini), $ini);
        $m = new Memcache();
        foreach ($ports as $i => $port) {
            $m->addServer('127.0.0.1', $port, false, $i + 1, 30, -1, $online || $i !== 0);
        }
        $keys = array_map(fn (int $n) => "key $n", range(1, 60));
        $result = eval("return [$calls];");
        array_map(ini_restore(...), array_keys($ini));
        return $result;
        PHP, compact('ini', 'ports', 'calls', 'online'));

    $take = fn (Memcached $server) => array_filter($server->client()->keys(), $server->client()->delete(...));
    return [$result, array_map($take, $servers)];
}

$pecl = new Worker(Php::oldNode());
$each = 'array_map(fn ($k) => [$m->add($k, 1), $m->increment($k), $m->append($k, "0"), $m->get($k)], $keys)';
$all = '$m->set(array_fill_keys($keys, 1)), count($m->get($keys)), $m->delete(array_slice($keys, 30))';
foreach (
    [
        'one by one' => [[], "$each, array_map(\$m->findServer(...), \$keys)", true],
        'arrays' => [[], $all, true],
        'standard, fnv' => [['memcache.hash_strategy' => 'standard', 'memcache.hash_function' => 'fnv'], $each, true],
        'a prefix' => [['memcache.prefix_static_key' => 'site:'], $each, true],
        'two attempts' => [['memcache.max_failover_attempts' => '2'], $each, true],
        'switched off' => [['memcache.allow_failover' => '0'], $each, true],
        'marked offline' => [[], $each, false],
    ] as $label => $case
) {
    $theirs = outcome($pecl, ...$case);
    $ours = outcome(new Worker(), ...$case);
    echo "$label: ", $ours == $theirs ? 'same' : json_encode([$theirs, $ours]), "\n";
}
?>
--EXPECT--
one by one: same
arrays: same
standard, fnv: same
a prefix: same
two attempts: same
switched off: same
marked offline: same
