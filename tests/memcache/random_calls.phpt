--TEST--
Memcache: random calls give pecl/memcache's results and bytes, while a server is killed and restarted
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php, RandomCalls, Worker};

require __DIR__ . '/../support/bootstrap.inc';
require __DIR__ . '/RandomCalls.inc';

ErrorLog::capture();
ini_set('mcproxy.timeout', '30');
$servers = [Memcached::start(), Memcached::start(), Memcached::start()];

const RUN = <<<'PHP'
    $host = '127.0.0.1';
    $memcache = class_exists(McProxy\Memcache::class) ? McProxy\Memcache::class : Memcache::class;
    $pool = MemcachePool::class;
    $m = &$GLOBALS['m'];
    $p = &$GLOBALS['p'];
    $fill = function (object $object) use ($host, $ports): void {
        foreach ($ports as $i => $port) {
            $object instanceof Memcache
                ? $object->addServer($host, $port, false, $i + 1, 30, -1)
                : $object->addServer($host, $port, 0, false, $i + 1, 30, -1);
        }
    };
    // pecl/memcache takes a server for dead if a cas finds no item.
    $token = function (mixed $key) use (&$m): int {
        $m->add($key, 'for cas');
        $m->get([$key], $flags, $tokens);
        return current($tokens);
    };
    // It also spoils the name of a missing key in an array of counts.
    $present = function (array $keys) use (&$m): array {
        $m->add(array_fill_keys($keys, 50));
        return $keys;
    };
    // The order of a multi-get is that of the servers' answers in pecl/memcache.
    $sorted = fn (mixed $result) => is_array($result) && ksort($result, SORT_STRING) ? $result : $result;
    // Only pecl/memcache tells of outages by notices.
    set_error_handler(function (int $level) use (&$warned): bool {
        $warned = $warned || $level === E_WARNING;
        return true;
    });
    $results = [];
    foreach ($lines as $line) {
        $warned = $flags = null;
        $results[] = json_encode(array_map($sorted, eval("return [$line];"))) . ($warned ? ' with a warning' : '');
    }
    restore_error_handler();
    return $results;
    PHP;

/** @return list<string> */
function stored(Memcached $server): array
{
    $items = [];
    foreach ($server->client()->keys() as $key) {
        if ($item = $server->client()->inspect($key)) {
            // Two compressors need not give the same stream, and memcached pads a shrunken count only if it can do so in place.
            $digest = md5($item->flags & 2 ? gzuncompress($item->bytes) : preg_replace('/^\d+\K +$/D', '', $item->bytes));
            $items[] = "$digest with flags $item->flags" . ($item->ttl < 0 ? '' : ' and an expiry') . " under $key";
        }
    }
    return $items;
}

/** @return list<string> each line with its result, and now and then what the servers hold */
function play(Php $php, array $lines): array
{
    global $servers;

    array_map(fn (Memcached $server) => $server->client()->request("flush_all\r\n"), $servers);
    $worker = new Worker($php);
    $run = fn (string ...$lines) => $worker->run(RUN, ['lines' => $lines, 'ports' => array_column($servers, 'port')]);
    $open = fn () => $run('$fill($m = new $memcache()), $fill($p = new $pool())');
    $open();

    $story = [];
    foreach (array_chunk($lines, (int) ceil(count($lines) / 9)) as $part => $chunk) {
        if ($part === 3) {
            $servers[1]->stop();
        } elseif ($part === 6) {
            // How soon an object that saw the outage tries again is a listed difference.
            $servers[1]->restart();
            $open();
        }
        foreach ($run(...$chunk) as $i => $result) {
            $story[] = "part $part: $chunk[$i] gives $result";
        }
        foreach (intdiv($part, 3) === 1 ? [0, 2] : [0, 1, 2] as $i) {
            foreach (stored($servers[$i]) as $item) {
                $story[] = "part $part: server $i holds $item";
            }
        }
    }
    $worker->close();
    return $story;
}

// MCPROXY_SEEDS=1-20 plays more seeds. Which keys the outage meets also depends on the servers' ports.
$seeds = explode('-', getenv('MCPROXY_SEEDS') ?: '1');
foreach (range((int) $seeds[0], (int) end($seeds)) as $seed) {
    $lines = RandomCalls::lines($seed, 600);
    $theirs = play(Php::oldNode(), $lines);
    $ours = play(new Php(), $lines);
    if ($ours !== $theirs) {
        $first = array_key_first(array_diff_assoc($ours, $theirs)) ?? count($ours);
        echo "Seed $seed\n  pecl:    ", $theirs[$first] ?? 'no more', "\n  mcproxy: ", $ours[$first] ?? 'no more', "\n";
    }
}

$names = (new Worker(Php::oldNode()))->run('return [...get_class_methods("Memcache"), ...get_extension_funcs("memcache")];');
echo 'Not called: ', implode(' ', array_filter($names, fn (string $name) => !preg_grep("/\\b$name\\(/i", $lines))), "\n";
?>
--EXPECT--
Not called: setSaslAuthData memcache_set_sasl_auth_data
