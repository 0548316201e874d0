--TEST--
A count that is written while its shadow's server is away does not resume the old sequence
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached, Workers};

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
$server = FaultyServer::before(Memcached::start())->use();
$proxy = new Memcache_Proxy();
$workers = new Workers(8);

$writes = [
    'set' => fn () => MC::set('n', 0),
    'set of a string' => fn () => MC::set('n', '0'),
    'replace' => fn () => $proxy->replace('n', 0),
    'delete and add' => fn () => MC::delete('n') && MC::add('n', 0),
    'expire and remember' => fn () => MC::expire('n') && MC::remember('n', 60, fn () => 0) === 0,
];
foreach ($writes as $name => $write) {
    MC::set('n', 100);
    $server->on('/^\w+ n_increment\b/', Fault::reply("SERVER_ERROR away\r\n"), 1000);
    $written = $write();
    $proxy->get('n', $flags);
    $server->heal();

    $counts = $workers->run('return MC::increment("n");');
    sort($counts);
    echo "$name: ", json_encode([$written, $flags, $counts, MC::get('n')]), "\n";
}
?>
--EXPECT--
set: [true,1,[1,2,3,4,5,6,7,8],8]
set of a string: [true,1,[1,2,3,4,5,6,7,8],8]
replace: [true,1,[1,2,3,4,5,6,7,8],8]
delete and add: [true,1,[1,2,3,4,5,6,7,8],8]
expire and remember: [true,1,[1,2,3,4,5,6,7,8],8]
