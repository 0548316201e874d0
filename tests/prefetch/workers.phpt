--TEST--
Workers that never end their request lose no update under locks, CAS loops and counters, and do not grow
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
array_map(fn (string $key) => $server->client()->set($key, '0'), ['locked', 'swapped', 'stepped']);
array_map(fn (int $i) => $server->client()->set("key$i", 'value'), range(1, 760));
$workers = new Workers(4, new Php(ini: ['mcproxy.local_file' => Sandbox::path('store'), 'mcproxy.prefetch' => '600']));

// Each job reads more keys than a worker keeps track of, so that it learns as it goes.
$results = $workers->run(<<<'PHP'
    require $page;
    $plain = plain();
    for ($job = 0; $job < 20; $job++) {
        $memory = $job === 10 ? memory_get_usage() : $memory ?? 0;
        $plain->get('first');
        while (!$plain->add('lock', 1)) {
            usleep(200);
        }
        $plain->set('locked', $plain->get('locked') + 1);
        $plain->delete('lock');
        do {
            $count = $plain->get('swapped', $flags, $cas);
        } while (!$plain->cas('swapped', $count + 1, 0, 0, $cas));
        $plain->increment('stepped');
        array_map(fn (int $i) => $plain->get("key$i"), range(1, 760));
    }
    return ahead()[1] > 0 && memory_get_usage() - $memory < 200000;
    PHP, ['page' => __DIR__ . '/page.inc']);

show('used replies, in bounded memory', ...$results);
show('counts', ...array_map(fn (string $key) => $server->client()->get($key)->bytes, ['locked', 'swapped', 'stepped']));
?>
--EXPECT--
used replies, in bounded memory: true true true true
counts: "80" "80" "80"
