--TEST--
Deletes that race the store of a build are not lost
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Front, Scene};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Scene.inc';

// Each worker changes the source, then invalidates. No later read may give a version from before that change.
Scene::everywhere(needsCas: true, test: function (Scene $scene, Front $cache) {
    $scene->server->client()->set('source', '0');
    $workers = $scene->workers(6);
    $results = $workers->run(<<<'PHP'
        $source = new McProxy\Tests\Client($uri);
        $read = fn () => (int) $source->get('source')->bytes;
        for ($i = $outdated = 0; $i < 150; $i++) {
            $version = (int) $source->request("incr source 1\r\n");
            $id % 2 ? $cache->delete('page') : $cache->expire('page');
            $outdated += $cache->remember('page', 600, $read, stale: 0) < $version;
        }
        return ['outdated' => $outdated] + $cache->stats()['request'];
        PHP, ['uri' => $scene->server->uri()]);
    show('outdated reads', array_sum(array_column($results, 'outdated')));
});

// The narrowest window, made wide: the check has been answered by the server, and the answer is on its way.
// Cache has no such check, since its claim brings the token to store by.
$scene = Scene::direct();
$slow = FaultyServer::before($scene->server)->use();
$builder = $scene->building('page');
$slow->on('/^gets page/', Fault::late(0.3));
$reads = $scene->reads();
$builder->proceed('outdated');
waitFor('the check', fn () => $scene->reads() > $reads);
$scene->server->client()->plant('page', 'set');
show('between check and store', $builder->result(), MC::get('page'));
?>
--EXPECT--
outdated reads: 0
between check and store: "outdated" "set"
