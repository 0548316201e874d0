--TEST--
mcproxy.get_waits: plain get leases and waits on a missing key
--FILE--
<?php
use McProxy\Tests\{Scene, Worker, Workers};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, onlyMc: true, test: function (Scene $scene) {
    ini_set('mcproxy.get_waits', '0');
    $builder = $scene->building('held');
    show('off', MC::get('missing'), $scene->item('missing'), MC::get('held'));

    ini_set('mcproxy.get_waits', '1');
    $workers = new Workers(8);
    $legacy = <<<'PHP'
        if (($value = MC::get($key)) === false) {
            MC::set($key, $value = checkpoint('building'));
        }
        return $value;
        PHP;
    $round = function (string $key, ?callable $meanwhile = null) use ($scene, $workers, $legacy) {
        $workers->begin($legacy, ['key' => $key]);
        if ($meanwhile) {
            $scene->polling($workers);
            $meanwhile();
        }
        $winner = $workers->first();
        $winner->result();
        $scene->polling($workers);
        $winner->proceed('built');
        show($key, tally($workers->results()));
    };

    $round('cold');

    ($first = new Worker())->run($legacy, ['key' => 'killed']);
    $first->kill();
    $round('killed', fn () => $scene->lapse('killed'));

    ($first = new Worker())->run('MC::get("crashed");');
    $round('crashed', fn () => $first->begin('throw new Exception();')->finish());

    $waiter = $scene->polling($workers->all[0]->begin('return MC::getMulti(["cold", "held"]);'));
    $builder->proceed('remembered')->result();
    show('getMulti waits for remember', $waiter->result());

    show('the holder does not wait', MC::get('own'), MC::get('own'), MC::getMulti(['own']));
    show('and may build by remember', MC::remember('own', 600, fn () => 'built'), MC::get('own'));

    ($getter = new Worker())->run('MC::get("waited");');
    MC::expire('waited');
    $getter->run('MC::set("waited", "outdated");');
    show('a set that expire overtook', MC::get('waited'), MC::get('waited'), MC::expire('waited'), MC::set('waited', 'own'), MC::get('waited'));
    $workers->close();
});
?>
--EXPECT--
off: false null false
cold: {"built":8}
killed: {"built":8}
crashed: {"built":8}
getMulti waits for remember: {"cold":"built","held":"remembered"}
the holder does not wait: false false []
and may build by remember: "built" "built"
a set that expire overtook: false "outdated" true true "own"
