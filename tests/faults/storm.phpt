--TEST--
Under a seeded run of faults, every call gives the right value or a reported failure
--DESCRIPTION--
Without the host store, which would stand in for the server and delete the keys of failed writes. See tests/host.
--INI--
mcproxy.local_size=0
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$real->client()->plant('stranger', 'value of stranger');
$strangers = $real->client()->request("gets stranger\r\n");
$keys = ['a', 'b', 'c', 'd'];
$valueOf = fn (string $key) => "value of $key";
mt_srand(20240607);

$faults = [
    fn () => Fault::close(),
    fn () => Fault::dropReply(),
    fn () => Fault::cut(-mt_rand(1, 60)),
    fn () => Fault::reply("ERROR\r\n$strangers"),
    fn () => Fault::reply("CLIENT_ERROR bad\r\nSTORED\r\n"),
    fn () => Fault::reply("SERVER_ERROR busy\r\n"),
];
// Each says whether its answer was right. Only a failure excuses a false.
$calls = [
    fn (string $key) => ($value = MC::get($key)) === false ? null : $value === $valueOf($key),
    fn (string $key) => MC::set($key, $valueOf($key)) ?: null,
    fn (string $key) => MC::add($key, 'the key is taken') ? false : true,
    fn (string $key) => MC::remember($key, 3600, fn () => $valueOf($key)) === $valueOf($key),
    fn () => ($values = MC::getMulti($keys)) ? $values === array_combine($keys, array_map($valueOf, $keys)) : null,
];
array_map(fn (string $key) => MC::set($key, $valueOf($key)), $keys);

$tally = ['right' => 0, 'reported' => 0, 'wrong' => 0];
for ($step = 0; $step < 1000; $step++) {
    if (mt_rand(0, 2) === 0) {
        $server->on('//', $faults[array_rand($faults)](), mt_rand(1, 2));
    } elseif (mt_rand(0, 9) === 0) {
        $server->on('/^gets? /', Fault::reply($strangers));
    }
    $right = $calls[array_rand($calls)]($keys[array_rand($keys)]);
    $tally[$right ? 'right' : ($right === null && MC::lastError() !== null ? 'reported' : 'wrong')]++;
}
var_dump($tally['right'] > 300, $tally['reported'] > 100, $tally['wrong'], MC::stats()['request']['leases_won']);
?>
--EXPECT--
bool(true)
bool(true)
int(0)
int(0)
