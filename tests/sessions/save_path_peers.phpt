--TEST--
Whatever save_path a peer can store a session through, we take, and put the session on the same servers
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'memcached', 'memcache');
?>
--FILE--
<?php
// MCPROXY_SEEDS=1-200 plays more seeds. Every entry leads to one of the test's servers, or has no port to connect to.
namespace McProxy\Tests;

require __DIR__ . '/../support/bootstrap.inc';

const BATCH = 100;
const STORE = 'set_error_handler(static fn () => true);
    foreach ($cases as $id => [$path, $ini]) {
        foreach (["session.save_path" => $path] + $ini as $name => $value) {
            ini_set($name, $value);
        }
        session_id($id);
        if (session_start()) {
            $_SESSION["a"] = 1;
            session_write_close();
        }
    }';

function pick(array $choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function query(): string
{
    $pairs = ['persistent=1', 'persistent=0', 'weight=1', 'weight=2', 'weight=3x', 'weight=%32', 'weight=2.9', 'Weight=4',
        'timeout=15', 'timeout=20.5s', 'retry_interval=15', 'retry.interval=-1', 'udp_port=0', 'other', '', '=', '7=1'];
    $pair = static fn () => pick(mt_rand(0, 30) ? $pairs : ['weight=0', 'weight=', 'timeout=soon']);
    return '?' . implode(pick(['&', '&', '&amp;', ';']), array_map($pair, range(0, mt_rand(0, 3))));
}

function memcachedEntry(Server $server): string
{
    $tail = pick(['', '', '', ':1', ':2', ' 3', ':0', ':', ' ', '/', '/db', ';', ':20000', ':2:3', ':x', '#a', query()]);
    if (!$server->port) {
        return $server->host . pick(['', ":0$tail", ":11211$tail", ':']);
    }
    $host = $server->host === '::1' ? '[::1]' : pick([$server->host, $server->host, 'localhost', '']);
    $port = pick([$server->port, $server->port, $server->port, "0$server->port", "+$server->port", $server->port + 65536]);
    return "$host:$port$tail" . (mt_rand(0, 9) ? '' : "; 127.0.0.1:$server->port");
}

function memcacheEntry(Server $server): string
{
    $tail = pick(['', query(), query()]) . pick(['', '', '', '#a']);
    if (!$server->port) {
        // pecl/memcache does not check these for a socket, and then reads outside its ring, or times out at once.
        $tail = preg_replace('/weight=0?(?![\d%])|timeout=soon/', 'weight=1', $tail);
        $scheme = pick(['unix://', 'unix://', 'unix:', 'file://', 'file:', 'unix://localhost']);
        return $scheme . $server->host . pick(['', ':0']) . $tail;
    }
    $host = $server->host === '::1' ? '[::1]' : pick([$server->host, 'localhost']);
    return pick(['tcp://', 'tcp://', 'tcp://', '', 'TCP://', 'udp://', 'http://', '//', 'tcp://user:secret@'])
        . "$host:$server->port" . pick(['', '', '', '', '/', '/db', ':2', ':', ";tcp://$host:$server->port"]) . $tail;
}

function generate(string $handler, array $servers): array
{
    $chosen = array_map(static fn () => pick($servers), range(0, mt_rand(0, 3)));
    if ($handler === 'memcached') {
        $path = implode(pick([',', ', ', ",\t"]), array_map(memcachedEntry(...), $chosen)) . pick(['', '', ',', ', ']);
        return [$path, [
            'memcached.sess_consistent_hash' => pick(['1', '1', '0']),
            'memcached.sess_consistent_hash_type' => pick(['ketama', 'ketama_weighted']),
        ]];
    }
    $entries = [...array_map(memcacheEntry(...), $chosen), ...(mt_rand(0, 9) ? [] : ['tcp://127.0.0.1'])];
    $path = pick(['', '', ' ', ',']) . implode(pick([',', ', ', ' ', ' ,, ', "\n", "\f"]), $entries) . pick(['', '', ', ']);
    // With two copies on one server, pecl/memcache waits for its own lock.
    $isDistinct = count(array_unique(array_map(spl_object_id(...), $chosen))) === count($chosen);
    return [$path, [
        'memcache.hash_strategy' => pick(['consistent', 'consistent', 'standard']),
        'memcache.session_redundancy' => $isDistinct ? pick(['1', '2', '2']) : '1',
    ]];
}

/** @return array<string, list<int>> the servers that each session lies on, if it was stored */
function store(Worker $node, string $handler, array $cases, array $servers): array
{
    $node->run(STORE, ['cases' => $cases]);
    $items = array_map(static fn (string $id) => SessionNode::item($handler, $id), array_keys($cases));
    $places = [];
    foreach ($servers as $number => $server) {
        preg_match_all('/^VALUE \S*?(s\d+x\d+) /m', $server->client()->request('get ' . implode(' ', $items) . "\r\n"), $ids);
        foreach ($ids[1] as $id) {
            $places[$id][] = $number;
        }
        $server->client()->request("flush_all\r\n");
    }
    return $places;
}

$log = ErrorLog::capture();
$servers = [Memcached::start(), Memcached::start(), Memcached::start(), Memcached::onSocket(), Memcached::onSocket()];
// Before 1.1, libmemcached reads no IPv6 address.
$ipv6 = @stream_socket_server('tcp://[::1]:0') ? [Memcached::onIpv6()] : [];
$seeds = explode('-', getenv('MCPROXY_SEEDS') ?: '1');
$batches = isUnderValgrind() ? 1 : 20;

foreach (SessionNode::HANDLERS as $handler) {
    // pecl/memcache waits for its own lock if it runs out of attempts to find a second server.
    $ini = ['memcache.default_port' => $servers[0]->port, 'memcache.max_failover_attempts' => 1000];
    $theirs = new Worker(SessionNode::theirs($handler, [], $ini));
    $ours = new Worker(SessionNode::ours($handler, [], $ini));
    $readsIpv6 = $handler === 'memcache' || $theirs->run('return Memcached::LIBMEMCACHED_VERSION_HEX >= 0x1001004;');
    $used = $readsIpv6 ? [...$servers, ...$ipv6] : $servers;
    $tried = $taken = 0;
    $differences = [];
    foreach (range((int) $seeds[0], (int) end($seeds)) as $seed) {
        mt_srand($seed);
        for ($batch = 0; $batch < $batches; $batch++) {
            for ($cases = []; count($cases) < BATCH;) {
                $cases["s{$seed}x" . ++$tried] = generate($handler, $used);
            }
            $expected = store($theirs, $handler, $cases, $used);
            $got = store($ours, $handler, array_intersect_key($cases, $expected), $used);
            $taken += count($expected);
            foreach ($expected as $id => $places) {
                if ($places !== ($got[$id] ?? [])) {
                    $differences[] = json_encode([$id, $cases[$id], 'peer' => $places, 'ours' => $got[$id] ?? []]);
                }
            }
        }
    }
    show("$handler takes most", $taken > $tried / 2);
    show('differences', count($differences));
    echo implode("\n", [...array_slice($differences, 0, 10), '']);
}
show('passwords in the log', preg_grep('/secret/', $log->lines()));
?>
--EXPECT--
memcached takes most: true
differences: 0
memcache takes most: true
differences: 0
passwords in the log: []
