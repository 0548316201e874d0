--TEST--
Cache: a value whose tag is on a dead server is built once for the host
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\{host, show};

require __DIR__ . '/helpers.inc';

$servers = [Memcached::start(), Memcached::start(), $dead = Memcached::start()];
$servers[0]->use(...array_slice($servers, 1));
$host = host();
[$one, $other] = [new Worker($host), new Worker($host)];

/** Reads 100 values with 3 tags each, and gives the numbers of those that it had to build. */
const READ = <<<'PHP'
    $cache = new McProxy\Cache(namespace: $naming);
    $built = [];
    foreach (range(1, 100) as $n) {
        $tags = ["a$n", "b$n", "c$n"];
        $value = $cache->remember("k$n", 600, function ($build) use ($n, $tags, $naming, &$built) {
            $build->tag(...$naming === 'late' ? $tags : []);
            return $built[] = $n;
        }, tags: $naming === 'late' ? [] : $tags);
        $value === $n or throw new Exception("k$n gave $value");
    }
    McProxy\Cache::endRequest();
    return $built;
    PHP;
$read = fn (Worker $worker, string $naming) => $worker->run(READ, compact('naming'));

show('Healthy', count($read($one, 'warm')), count($read($other, 'warm')));
$dead->stop();
foreach (['warm', 'early', 'late'] as $naming) {
    $builds = array_map(fn (int $round) => count($read($round % 2 ? $one : $other, $naming)), range(1, 10));
    // A tag that is named late is not known to be out before its value has been built.
    $again = array_slice($builds, $naming === 'late' ? 2 : 1);
    // Now and then two keys share a slot on the host, and take turns in it.
    show("Ten reads, $naming", $builds[0] > 0, max($again) <= 6);
}

$one->run('(new McProxy\Cache(namespace: "early"))->deleteTags(array_map(fn ($n) => "a$n", range(1, 100)));');
show("After the host's own deleteTags", count($read($other, 'early')));
$one->run('(new McProxy\Cache(namespace: "early"))->deleteMulti(array_map(fn ($n) => "k$n", range(1, 100)));');
show('And its own delete', count($read($other, 'early')));
?>
--EXPECT--
Healthy: 100 0
Ten reads, warm: true true
Ten reads, early: true true
Ten reads, late: true true
After the host's own deleteTags: 100
And its own delete: 100
