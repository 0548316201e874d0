--TEST--
After a fork each process reads its own replies, and the child leaves the parent's connection alone
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

require __DIR__ . '/faults.inc';

$server = Memcached::start()->use();
MC::set('parent', 'value of parent');
MC::set('child', 'value of child');
$connections = fn () => $server->client()->stats()['total_connections'];

$worker = new Worker();
$worker->run(<<<'PHP'
    function rightReads(string $key): int
    {
        return count(array_filter(range(1, 500), fn () => MC::get($key) === "value of $key"));
    }
    MC::get('parent');
    PHP);
$before = $connections();

echo json_encode($worker->run(<<<'PHP'
    if (pcntl_fork() === 0) {
        exit(rightReads('child') === 500 ? 0 : 1);
    }
    $right = rightReads('parent');
    pcntl_wait($reader);

    if (pcntl_fork() === 0) {
        exit(0);
    }
    pcntl_wait($idler);
    return ['parent' => $right, 'children' => [$reader, $idler], 'afterwards' => rightReads('parent')];
    PHP)), "\n";
echo $connections() - $before, " new connection\n";
?>
--EXPECT--
{"parent":500,"children":[0,0],"afterwards":500}
1 new connection
