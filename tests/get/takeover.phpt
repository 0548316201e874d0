--TEST--
When the rebuilder is killed, exactly one of 31 others takes over, and not before the lease has run out
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
ini_set('mcproxy.lease', '600');
[$rebuilder, $others] = [new Worker(), new Workers(31)];

$client->plant('page', 'old', timeout: 600, age: 700);
show('the rebuilder', $rebuilder->run('ini_set("mcproxy.lease", "0.5"); return MC::get("page");'));
$rebuilder->kill();
$leaseEnd = unserialize($client->get('page')->bytes)['_dc_lease_end'];

$outcomes = $others->run(<<<'PHP'
    do {
        usleep(10000);
        $late = microtime(true) > $leaseEnd;
        $answer = MC::get('page');
    } while ($answer === 'old' && !$late);
    return $answer === false ? (microtime(true) < $leaseEnd ? 'too early' : 'took over') : $answer;
    PHP, ['leaseEnd' => $leaseEnd]);
sort($outcomes);
show('the others', array_count_values($outcomes));
?>
--EXPECT--
the rebuilder: false
the others: {"old":30,"took over":1}
