--TEST--
What is learned is bounded; observe counts and never waits
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
[$one, $other] = Plain::host(2, ['mcproxy.hedge' => 20])->all;
$one->run($open = '$cache = new McProxy\Tests\Plain("Memcache");');
$sites = static fn () => $one->run('return McProxy\Cache::stats()["sites"];');
$define = <<<'PHP'
    eval("function $name(\$cache, \$key, \$seconds) {
        if (\$cache->get(\$key) === false && \$seconds !== null) {
            is_float(\$seconds) ? usleep((int) (\$seconds * 1e6)) : McProxy\Tests\checkpoint();
            \$cache->set(\$key, 1);
        }
    }");
    PHP;
$call = static function (string $name, string $key, mixed $seconds, ?Worker $worker = null) use ($one, $define) {
    ($worker ??= $one)->run("if (!function_exists(\$name)) { $define }", compact('name'));
    return $worker->begin('$name($cache, $key, $seconds);', compact('name', 'key', 'seconds'))->result();
};
$functions = static fn () => array_map(static fn (array $site) => strtok($site['stack'][0], ' '), $sites());

$call("user\u{e9}", 'user:1', 0.4);
$call('post', 'post:1', 0.1);
show('costliest first', $functions());

$other->run($open . 'ini_set("mcproxy.guard_misses", " Observe ");');
$call('post', 'post:2', 'stops');
$call('post', 'post:2', 0.0, $other);
$one->proceed()->result();
$counts = $other->run('return McProxy\Cache::stats()["request"];');
show('observed', $counts['guard_waits'], $counts['builds_saved'], $counts['wait_time']);

array_map(static fn (int $i) => $call("user\u{e9}", "user:$i", null), range(2, 5));
$one->run('McProxy\Cache::endRequest();');
show('a site that is no longer filled', array_column($sites(), 'state')[array_search("user\u{e9}", $functions())]);

array_map(static fn (string $letter) => $call("site_$letter", $letter, 0.021), range('a', 'v'));
show('listed', count($sites()));
$growth = $one->run(<<<'PHP'
    $miss = static fn () => $cache->getMulti(array_map(static fn () => str_shuffle('ghijklmnopq'), range(1, 2000)));
    $miss();
    $before = memory_get_usage();
    array_map($miss, range(1, 10));
    return memory_get_usage() - $before;
    PHP);
show('a script that only misses', $growth < 100000);

foreach (['0', 'off', '0.02', '2 s', 'observe 50ms', '20', '1', 'soon'] as $value) {
    show($value, @ini_set('mcproxy.guard_misses', $value) !== false);
}
echo error_get_last()['message'], "\n";
?>
--EXPECT--
costliest first: ["useré","post"]
observed: 1 1 0.0
a site that is no longer filled: "seldom stored"
listed: 20
a script that only misses: true
0: true
off: true
0.02: true
2 s: true
observe 50ms: true
20: false
1: false
soon: false
mcproxy.guard_misses must be 0, a time with its unit such as 20ms, or observe, "soon" given
