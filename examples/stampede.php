<?php

/**
 * A stampede with and without mcproxy, by real processes on a private memcached.
 * Usage: scripts/demo [processes]
 */

declare(strict_types=1);

use McProxy\Tests\{Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\{connectMemcache, waitFor};

require __DIR__ . '/../tests/support/bootstrap.inc';

const TIMEOUT = 2;
const REBUILD_MS = 300;

/** What each process does. $rebuild() stands for a slow query. */
const PLAIN = <<<'PHP'
    $page = $memcache->get($key);
    if ($page === false) {
        $memcache->set($key, $page = $rebuild(), 0, 60);
    }
    PHP;

const GET_AND_SET = <<<'PHP'
    $page = MC::get($key);
    if ($page === false) {
        MC::set($key, $page = $rebuild(), false, 60);
    }
    PHP;

const REMEMBER = <<<'PHP'
    $page = $cache->remember($key, 60, $rebuild);
    PHP;

function startProcesses(int $count, Memcached $server): Workers
{
    // With the guard off, plain get and set are as unprotected as on any other client.
    $ini = ['mcproxy.local_file' => Sandbox::path('host'), 'mcproxy.guard_misses' => '0'];
    $workers = new Workers($count, new Php(ini: $ini));
    $workers->run(<<<'PHP'
        $rebuild = function () use ($milliseconds, &$rebuilds): string {
            $rebuilds++;
            usleep($milliseconds * 1000);
            return 'new page';
        };
        $cache = new McProxy\Cache();
        $memcache = McProxy\Tests\connectMemcache($host, $port);
        PHP, ['host' => $server->host, 'port' => $server->port, 'milliseconds' => REBUILD_MS]);
    return $workers;
}

/** Has every process run the code at once, and gives the columns of its row in the table. */
function stampede(Workers $workers, string $code, string $key): string
{
    $timed = '$rebuilds = 0; $start = now();' . $code . 'return [$rebuilds, 1000 * (now() - $start)];';
    $results = $workers->run($timed, ['key' => $key]);
    $rebuilds = array_sum(array_column($results, 0));
    $waits = array_column($results, 1);
    sort($waits);
    return sprintf('%8d %10.1f ms %11.1f ms', $rebuilds, $waits[intdiv(count($waits), 2)], max($waits));
}

$count = (int) ($argv[1] ?? 32);
if ($count < 1 || $count > 200) {
    fwrite(STDERR, "Usage: scripts/demo [processes, from 1 to 200]\n");
    exit(2);
}
printf("%d processes ask for one key at the same moment. Rebuilding its value takes %d ms.\n\n", $count, REBUILD_MS);
echo "                        rebuilds   median wait   longest wait\n";

$server = Memcached::start()->use();
$workers = startProcesses($count, $server);
$memcache = connectMemcache($server->host, $server->port);

$memcache->set('plain', 'old page', 0, TIMEOUT);
MC::set('protected', 'old page', false, TIMEOUT);
(new McProxy\Cache())->remember('remembered', TIMEOUT, fn (): string => 'old page', stale: 60);
$written = time();
waitFor('the timeout', fn (): bool => time() > $written + TIMEOUT);
// This one goes first, since the server keeps a stale value only for as long again as its timeout.
$protected = stampede($workers, GET_AND_SET, 'protected');

echo "\nThe value has expired\n";
echo '  McProxy\Cache         ', stampede($workers, REMEMBER, 'remembered'), "\n";
echo '  MC::get and MC::set   ', $protected, "\n";
echo '  plain get and set     ', stampede($workers, PLAIN, 'plain'), "\n";

echo "\nThe key is cold\n";
echo '  McProxy\Cache         ', stampede($workers, REMEMBER, 'cold remembered'), "\n";
echo '  plain get and set     ', stampede($workers, PLAIN, 'cold plain'), "\n";

// The first stampede teaches the host that this code is slow to fill its key.
$workers->run('ini_set("mcproxy.guard_misses", "20ms");');
stampede($workers, PLAIN, 'guarded:1');
echo "\nThe same plain get and set, with the guard on, as it is by default\n";
echo '  a cold key            ', stampede($workers, PLAIN, 'guarded:2'), "\n";
