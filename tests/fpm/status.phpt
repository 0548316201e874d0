--TEST--
The status page shows checks, savings, sites and servers, escapes them, and shows no key, value or password
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('a mode without mcproxy');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php, Sandbox};

use function McProxy\Tests\{patience, show};

require __DIR__ . '/../support/bootstrap.inc';

function page(Php $php, string $before = ''): string
{
    return $php->run($before . 'require ' . var_export(dirname(__DIR__, 2) . '/examples/status.php', true) . ';');
}

/** The text of each such element. */
function texts(string $page, string $tag): array
{
    preg_match_all("~<$tag\\b[^>]*>(.*?)</$tag>~s", $page, $elements);
    $plain = static fn (string $html) => trim(preg_replace('/\s+/', ' ', html_entity_decode(strip_tags($html))));
    return array_map($plain, $elements[1]);
}

ErrorLog::capture();
$server = Memcached::start()->use();
$php = new Php(ini: ['mcproxy.timeout' => patience() . 's']);

echo 'Without the extension: ', texts(page(new Php([])), 'main')[0], "\n";

$page = page($php);
echo 'With no data: ', implode(' | ', [texts($page, 'h2')[0], ...array_slice(texts($page, 'p'), 0, 2)]), "\n";

$script = Sandbox::directory('site') . '/<i>.php';
file_put_contents($script, <<<'PHP'
    <?php
    $cache = new McProxy\Cache();
    $cache->get('secret-key');
    usleep(30_000);
    $cache->set('secret-key', 'secret-value');
    PHP);
$page = page($php, 'require ' . var_export($script, true) . ';');
show('After a slow build', basename(texts($page, 'h3')[0]), str_contains($page, '<i>'), str_contains($page, 'secret'));

$server->stop();
$login = ['mcproxy.servers' => "memcached://user:secret-password@{$server->address()}"];
$page = page(new Php(ini: $login), '(new McProxy\Cache())->get("secret-key");');
show('With a dead server', texts($page, 'h2')[0], texts($page, 'span'), str_contains($page, 'secret'));
show('The first line names it', str_contains(texts($page, 'li')[0], $server->address()));

echo "\nWith known figures, and markup and bad bytes in every string:\n";
$page = page(new Php([]), <<<'PHP'
    const ODD = "<i a='\"&lt;\xff\0>";
    class Known {
        static function diagnose() {
            return [['check' => ODD, 'ok' => true, 'message' => ODD], ['check' => 'bad' . ODD, 'ok' => false, 'message' => ODD]];
        }
        static function stats() {
            $site = ['site' => ODD, 'stack' => [ODD], 'build_time' => 0.5, 'builds' => 4, 'builds_saved' => 20, 'waits' => 21,
                'wait_time' => 2.5, 'waits_in_vain' => 1, 'bytes' => 1536];
            return [
                'host' => ['hits' => 2900, 'stale_hits' => 100, 'misses' => 1000, 'builds_saved' => 30, 'waits' => 42,
                    'wait_time' => 5.0, 'waits_in_vain' => 2, 'errors' => 3],
                'sites' => [['state' => ODD] + $site, ['state' => 'observed', 'builds_saved' => 10] + $site],
                'servers' => [ODD => ['state' => 'up', 'outages' => 1, 'calls' => 4, 'errors' => 3, 'time' => 0.001,
                    'bytes_sent' => 0, 'bytes_received' => 3 << 20]],
            ];
        }
    }
    class_alias('Known', 'McProxy\Cache');
    PHP);
show('Valid UTF-8, and free of that markup', preg_match('//u', $page) === 1, !preg_match('/<i|\0/', $page));
echo str_replace("<i a='\"&lt;\u{fffd}\u{fffd}>", 'ODD', implode("\n", [...texts($page, 'li'), ...texts($page, 'section')])), "\n";
preg_match_all('/<rect width="(.*?)"/', $page, $bars);
echo 'Bars: ', implode(' ', $bars[1]), "\n";
?>
--EXPECT--
Without the extension: 1 thing needs attention extension: mcproxy is not loaded. Add "extension = mcproxy" to php.ini, and restart PHP.
With no data: Nothing is wrong | This host has read nothing yet. | None yet. A site is a line of code that reads the cache, listed after a slow build or a wait.
After a slow build: "<i>.php:3" false false
With a dead server: "1 thing needs attention" ["down"] false
The first line names it: true

With known figures, and markup and bad bytes in every string:
Valid UTF-8, and free of that markup: true true
badODD: ODD
ODD: ODD
ODD
ODD
Saved and spent Build time saved 10.0 s Would be saved 5.0 s Spent waiting 5.0 s Reads 4,000 Hits 75.0% Builds to save 30 Waits 42 Waits in vain 2 Errors 3 A request that waits would otherwise have built, so the two times tend to be alike, but waiting loads no database. The time saved is the builds saved at the sites below, times their usual build.
Costliest sites ODD ODD Building 2.0 s Saved 10.0 s Waiting 2.5 s Usual build 500 ms Builds 4 Builds saved 20 Waits 21 Waits in vain 1 Latest value 1.5 KiB Stack, innermost first ODD ODD observed Nothing waits while mcproxy.guard_misses is "observe". Remove that to get the saving. Building 2.0 s Would be saved 5.0 s Waiting 2.5 s Usual build 500 ms Builds 4 Builds to save 10 Would wait 21 Waits in vain 1 Latest value 1.5 KiB Stack, innermost first ODD
Servers ODD up Calls 4 Mean call 0.25 ms Errors 3 Outages 1 Sent 0 B Received 3.0 MiB
Bars: 100.0% 50.0% 50.0% 20.0% 100.0% 25.0% 20.0% 50.0% 25.0%
