--TEST--
The metrics page gives the counts of all the host's workers in Prometheus's text format
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'a mode without mcproxy');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fpm, Memcached, Php, Sandbox};

use function McProxy\Tests\patience;

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
$server = Memcached::start()->use();
$example = 'require ' . var_export(dirname(__DIR__, 2) . '/examples/metrics.php', true) . ';';
$sockets = Sandbox::directory('sockets');

// Each request gets a new worker.
$fpm = Fpm::start(php: new Php(ini: ['mcproxy.timeout' => patience() . 's']), pool: 'pm.max_requests = 1')
    ->page('metrics.php', $example)
    ->page('use.php', 'MC::remember("secret", 60, fn () => 1);')
    ->page('dead.php', sprintf('ini_set("mcproxy.servers", %s); MC::get("secret");', var_export("$sockets/a\"b\\c\xff", true)));
array_map($fpm->get(...), ['/use.php', '/use.php', '/use.php', '/dead.php']);

$response = $fpm->get('/metrics.php');
$page = strtr($response->body, [$server->address() => 'LIVE', $sockets => '/DEAD']);
echo "$response->status {$response->headers['content-type']}\n";

$sample = '\1(\{(server|site)="([^"\\\\\n]|\\\\["\\\\n])+"\})? \d[\d.E+-]*\n';
echo 'Malformed: "', preg_replace("/# HELP (mcproxy_[a-z_]+) .+\n# TYPE \\1 ((?<=_total )counter|gauge)\n($sample)+/u", '', $page), "\"\n";
echo 'Names a key: ', json_encode(str_contains($page, 'secret')), "\n";

$lines = preg_grep('/^mcproxy_(hits_|leases_won_|errors_|wait_seconds_|server_(up|outages_))/', explode("\n", $page));
sort($lines);
echo implode("\n", $lines), "\n";

echo "\nWithout MC, from McProxy\\Cache, with counts that it does not know:\n";
echo (new Php([]))->run(<<<'PHP'
    class Later {
        static function stats() {
            return ['host' => ['things' => 3, 'idle_time' => 0.5, 'list' => []], 'servers' => ['a:1' => ['state' => 'up', 'tries' => 2]]];
        }
    }
    class_alias('Later', 'McProxy\Cache');
    PHP . $example);

echo "\nOne line with two stacks, and another line:\n";
$page = (new Php([]))->run(<<<'PHP'
    class Sites {
        static function stats() {
            $names = ['site', 'stack', 'state', 'build_time', 'builds', 'builds_saved', 'waits', 'wait_time', 'waits_in_vain', 'bytes'];
            return ['host' => [], 'servers' => [], 'sites' => [
                array_combine($names, ['/a.php:1', ['f'], 'guarded', 0.5, 1, 2, 3, 0.25, 1, 100]),
                array_combine($names, ["/\"\xff.php:2", ['g'], 'quick', 0.001, 7, 0, 0, 0.0, 0, 0]),
                array_combine($names, ['/a.php:1', ['h'], 'resting', 0.25, 10, 20, 30, 1.5, 10, 900]),
            ]];
        }
    }
    class_alias('Sites', 'McProxy\Cache');
    PHP . $example);
echo preg_replace('/^#.*\n/m', '', $page);
?>
--EXPECT--
200 text/plain; version=0.0.4; charset=utf-8
Malformed: ""
Names a key: false
mcproxy_errors_total 1
mcproxy_hits_total 2
mcproxy_leases_won_total 1
mcproxy_server_outages_total{server="LIVE"} 0
mcproxy_server_outages_total{server="unix:///DEAD/a\"b\\c\\377"} 1
mcproxy_server_up{server="LIVE"} 1
mcproxy_server_up{server="unix:///DEAD/a\"b\\c\\377"} 0
mcproxy_wait_seconds_total 0

Without MC, from McProxy\Cache, with counts that it does not know:
# HELP mcproxy_things_total The count things.
# TYPE mcproxy_things_total counter
mcproxy_things_total 3
# HELP mcproxy_idle_seconds_total The count idle_time.
# TYPE mcproxy_idle_seconds_total counter
mcproxy_idle_seconds_total 0.5
# HELP mcproxy_server_up 0 from the start of an outage until the next good reply, else 1.
# TYPE mcproxy_server_up gauge
mcproxy_server_up{server="a:1"} 1
# HELP mcproxy_server_tries_total The count tries.
# TYPE mcproxy_server_tries_total counter
mcproxy_server_tries_total{server="a:1"} 2

One line with two stacks, and another line:
mcproxy_site_builds_total{site="/a.php:1"} 11
mcproxy_site_builds_total{site="/\"\\377.php:2"} 7
mcproxy_site_builds_saved_total{site="/a.php:1"} 22
mcproxy_site_builds_saved_total{site="/\"\\377.php:2"} 0
mcproxy_site_waits_total{site="/a.php:1"} 33
mcproxy_site_waits_total{site="/\"\\377.php:2"} 0
mcproxy_site_wait_seconds_total{site="/a.php:1"} 1.75
mcproxy_site_wait_seconds_total{site="/\"\\377.php:2"} 0
mcproxy_site_waits_in_vain_total{site="/a.php:1"} 11
mcproxy_site_waits_in_vain_total{site="/\"\\377.php:2"} 0
mcproxy_site_build_seconds{site="/a.php:1"} 0.5
mcproxy_site_build_seconds{site="/\"\\377.php:2"} 0.001
mcproxy_site_value_bytes{site="/a.php:1"} 900
mcproxy_site_value_bytes{site="/\"\\377.php:2"} 0
