--TEST--
mcproxy.get_waits: readers of a key that is never set do not queue
--FILE--
<?php
use McProxy\Tests\{Scene, Worker, Workers};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

ini_set('mcproxy.get_waits', '1');

Scene::everywhere(onlyMc: true, test: function (Scene $scene) {
    // These never end their request, so any of them that took a turn would keep the rest waiting.
    $workers = new Workers(6);
    $probe = 'return MC::get($key);';
    $waits = fn () => array_sum($workers->run('return MC::stats()["request"]["waits"];'));

    ($request = new Worker())->run($probe, ['key' => 'a']);
    $scene->polling($workers->begin($probe, ['key' => 'a']));
    $request->finish();
    show('all go on when the first request ends', tally($workers->results()));

    $before = $waits();
    show('later readers', tally($workers->run($probe, ['key' => 'a'])), ['waits' => $waits() - $before]);
    show('the key can still be built', MC::remember('a', 600, fn () => 'built'), MC::get('a'));

    $workers->all[0]->run($probe, ['key' => 'b']);
    $scene->lapse('b');
    $workers->all[1]->run($probe, ['key' => 'b']);
    $scene->age('b', 3601);
    $before = $waits();
    show('long-lived workers, after two leases', tally($workers->run($probe, ['key' => 'b'])));
    show('waits', $waits() - $before);

    ($request = new Worker())->run($probe, ['key' => 'long']);
    $scene->lapse('long');
    $workers->all[1]->run($probe, ['key' => 'long']);
    $request->finish();
    show('the end of a request that was taken over', array_keys($scene->item('long')), $workers->all[0]->run($probe, ['key' => 'long']));

    $workers->all[2]->run($probe, ['key' => 'c']);
    $workers->all[3]->run($probe, ['key' => 'd']);
    show('two that cross', $workers->all[2]->run($probe, ['key' => 'd']), $workers->all[3]->run($probe, ['key' => 'c']));

    show('a probed key is still missing', MC::get('e'), MC::increment('e'), MC::add('e', 'added'), MC::get('e'));
    $workers->close();
});

Scene::direct();
ini_set('mcproxy.lease', '0.001');
$probeMany = fn (string $prefix) => array_map(fn (int $n) => MC::get("$prefix$n"), range(1, 1500));
$probeMany('warm');
$before = memory_get_usage();
$probeMany('more');
show('lapsed claims do not pile up', memory_get_usage() - $before < 100000);
?>
--EXPECT--
all go on when the first request ends: {"false":6}
later readers: {"false":6} {"waits":0}
the key can still be built: "built" "built"
long-lived workers, after two leases: {"false":6}
waits: 0
the end of a request that was taken over: ["_dc_stale_end","_dc_lease"] false
two that cross: false false
a probed key is still missing: false false true "added"
lapsed claims do not pile up: true
