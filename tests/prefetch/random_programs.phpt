--TEST--
Random programs give the same results with prefetching off and on, as other hosts write between requests
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

/** One call. Keys that start with r are for Memcache, and those with n are counters. */
function randomCall(): string
{
    $key = fn (string $kind) => "'$kind" . mt_rand(1, $kind === 'n' ? 3 : 14) . "'";
    [$k, $r, $n, $value] = [$key('k'), $key('r'), $key('n'), "'v' . \$round . '-" . mt_rand(1, 999) . "'"];
    $reads = [
        "MC::get($k)", "MC::get($k)", "MC::get($n)", "\$proxy->get($k)", "\$plain->get($r)", "memcache_get(\$plain, $r)",
        "MC::getMulti([$k, {$key('k')}, $n])", "\$plain->get([$r, {$key('r')}, {$key('r')}])",
        "MC::remember($k, 600, fn () => $value)",
    ];
    $writes = [
        "MC::set($k, $value)", "MC::delete($k)", "MC::add($k, $value)", "\$proxy->replace($k, $value)",
        "\$proxy->set([$k => 'x', {$key('k')} => $value, {$key('k')} => 'y'])", "MC::set($n, 5)", "MC::increment($n)",
        "MC::delete($n)", "[MC::expire($k), MC::remember($k, 600, fn () => [$value, MC::get($n)])]",
        "\$plain->set($r, $value)", "\$plain->add($r, $value)", "\$plain->replace($r, $value)",
        "\$plain->append($r, '+')", "\$plain->prepend($r, '-')", "\$plain->delete([$r, {$key('r')}, {$key('r')}])",
        "[\$plain->get($r, \$flags, \$cas) && \$plain->cas($r, $value, 0, 0, \$cas)]",
    ];
    $calls = mt_rand(0, 7) ? $reads : $writes;
    return mt_rand(0, 299) ? $calls[array_rand($calls)] : '$plain->flush()';
}

/** @return array{list<array>, int} each request's calls with their results, and the replies that were used */
function play(int $seed, Site $site, array $servers): array
{
    mt_srand($seed);
    array_map(fn (Memcached $server) => $server->client()->request("flush_all\r\n"), $servers);
    // Only hits are fetched ahead.
    foreach (range(1, 14) as $i) {
        $site->request("MC::set('k$i', 'first'); plain()->set('r$i', 'first'); MC::set('n$i', 1);");
    }
    $pages = array_map(fn () => array_map(fn () => randomCall(), range(1, 30)), range(1, 3));
    [$results, $used] = [[], 0];

    for ($round = 0; $round < 40; $round++) {
        $calls = array_map(fn (string $call) => mt_rand(0, 11) ? $call : randomCall(), $pages[array_rand($pages)]);
        $list = implode(', ', array_map(fn (string $call) => "[$call, MC::lastError()]", $calls));
        $code = "[\$proxy, \$plain] = [new Memcache_Proxy(), plain()]; return [[$list], ahead()[1]];";
        [$answers, $count] = $site->request($code, ['round' => $round]);
        array_push($results, ...array_map(null, $calls, $answers));
        $used += $count;

        MC::set('k' . mt_rand(1, 14), "other$round");
        MC::delete('k' . mt_rand(1, 14));
    }
    return [$results, $used];
}

$servers = [Memcached::start(), Memcached::start()];
$servers[0]->use($servers[1]);
$site = new Site();
$used = [0 => 0, 600 => 0];

// MCPROXY_SEEDS=1-200 plays more seeds.
$seeds = explode('-', getenv('MCPROXY_SEEDS') ?: '1-3');
foreach (range((int) $seeds[0], (int) end($seeds)) as $seed) {
    foreach ([0, 600] as $setting) {
        $site->ini['mcproxy.prefetch'] = (string) $setting;
        [$results[$setting], $count] = play($seed, $site, $servers);
        $used[$setting] += $count;
    }
    foreach ($results[0] as $step => $result) {
        if ($result !== $results[600][$step]) {
            show("seed $seed, step $step", $result, $results[600][$step]);
            break;
        }
    }
}
show('replies used', $used[0], $used[600] > 20);
?>
--EXPECT--
replies used: 0 true
