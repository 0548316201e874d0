--TEST--
Under a seeded run of faults, no worker of a host reads a value that has been overwritten
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Workers};

use function McProxy\Tests\{host, patience, show};

require __DIR__ . '/host.inc';

$server = FaultyServer::before(Memcached::start())->use();
$workers = new Workers(3, host(['mcproxy.lease' => 0.001]));
$faults = [
    fn () => Fault::close(),
    fn () => Fault::dropReply(),
    fn () => Fault::cut(-mt_rand(1, 60)),
    fn () => Fault::refuse(),
    fn () => Fault::reply("SERVER_ERROR busy\r\n"),
];
// A write follows a change in the database, and the rest read.
$writes = ['MC::set($key, $truth[$key]);', 'MC::delete($key);', '$proxy->set([$key => $truth[$key], "other" => 1]);'];
$reads = [
    'return [$key => MC::get($key)];',
    'return MC::getMulti(array_keys($truth));',
    'return [$key => MC::remember($key, 3600, fn () => $truth[$key], lease: 600, wait: 0)];',
    'return MC::rememberMulti(array_keys($truth), 3600, fn () => $truth, lease: 600, wait: 0);',
];
$workers->run('$proxy = new Memcache_Proxy(); ini_set("mcproxy.wait", "0");');
$truth = ['a' => 'a0', 'b' => 'b0', 'count' => 0];
$right = $wrong = 0;
mt_srand(20240611);

for ($step = 1; $step <= 2000; $step++) {
    match (mt_rand(0, 9)) {
        0, 1 => $server->on('//', $faults[array_rand($faults)](), mt_rand(1, 3), mt_rand(0, 2)),
        2, 3 => $server->heal(),
        default => null,
    };
    $key = array_rand($truth);
    $calls = mt_rand(0, 2) === 0 ? $writes : $reads;
    if ($calls === $writes) {
        $truth[$key] = $key === 'count' ? $step : "$key$step";
    }
    // A timeout that keeps growing is never backed off from.
    $settings = ['timeout' => (patience() + $step) . 's', 'outage_gets' => mt_rand(0, 1), 'local_ttl' => 600 * mt_rand(0, 1)];
    $values = $workers->all[mt_rand(0, 2)]->run(
        'foreach ($settings as $name => $value) ini_set("mcproxy.$name", $value);' . $calls[array_rand($calls)],
        compact('key', 'truth', 'settings'),
    );
    foreach (array_filter($values ?? [], fn (mixed $value) => $value !== false) as $key => $value) {
        if ($value === $truth[$key]) {
            $right++;
        } elseif ($wrong++ === 0) {
            show("Step $step", $value, $truth[$key]);
        }
    }
}
$workers->run('MC::stats();');
$counts = $workers->all[0]->run('return MC::stats()["host"];');
show('Wrong', $wrong);
show('Exercised', $right > 1000, $counts['outage_hits'] > 50, $counts['local_hits'] > 50, $counts['missed_writes'] > 50);
?>
--EXPECT--
Wrong: 0
Exercised: true true true true
