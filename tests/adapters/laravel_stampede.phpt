--TEST--
Of 32 Laravel processes, one builds a missing or expired key, and one gets a lock
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use Illuminate\Support\Facades\Cache;
use McProxy\Tests\{Laravel, Memcached, Workers};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Laravel.inc';

$server = Memcached::start()->use();
$stores = ['main' => ['driver' => 'mcproxy', 'options' => ['lease' => 300, 'timeout' => 30]]];
Laravel::boot($stores);
Cache::remember('expired', 1, fn () => 'old');

$workers = new Workers(32);
$workers->run('
    require $file;
    McProxy\Tests\Laravel::boot($stores);
    $cache = Illuminate\Support\Facades\Cache::store();
    $build = function () use ($cache) {
        usleep(50000);
        return "build " . $cache->increment("builds");
    };
', ['file' => __DIR__ . '/Laravel.inc', 'stores' => $stores]);

show('missing', array_count_values($workers->run('return $cache->remember("missing", 600, $build);')));
show('forever', array_count_values($workers->run('return $cache->rememberForever("forever", $build);')));
show('new tags', array_count_values($workers->run('return $cache->tags("a", "b")->remember("key", 600, $build);')));
waitFor('the expiry', fn () => Cache::missing('expired'));
show('expired', array_count_values($workers->run('return $cache->remember("expired", 600, $build);')));
show('builds', Cache::get('builds'));

show('lock holders', array_sum($workers->run('return (int) $cache->lock("job")->get();')));
show('distinct counts', count(array_unique($workers->run('return $cache->increment("n");'))), Cache::get('n'));
?>
--EXPECT--
missing: {"build 1":32}
forever: {"build 2":32}
new tags: {"build 3":32}
expired: {"build 4":32}
builds: 4
lock holders: 1
distinct counts: 32 32
