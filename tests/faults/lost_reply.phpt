--TEST--
A write whose reply is lost fails, and is not sent again
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$raw = connectMemcache($server->host, $server->port);

$calls = [
    'set' => fn () => $raw->set('n', '1'),
    'replace' => fn () => $raw->replace('n', '2'),
    'incr' => fn () => $raw->increment('n'),
    'decr' => fn () => $raw->decrement('n'),
    'append' => fn () => $raw->append('n', '0'),
    'prepend' => fn () => $raw->prepend('n', '1'),
    'cas' => fn () => $raw->cas('n', '7', 0, 0, $real->client()->inspect('n')->cas),
    'add' => fn () => $real->client()->delete('n') && $raw->add('n', '8'),
];
foreach ($calls as $command => $call) {
    $raw->get('n');
    $server->on("/^$command /", Fault::dropReply());
    $result = $call();
    $sent = count(preg_grep("/^$command /", $server->requests()));
    showCall("$command, sent $sent, leaves {$real->client()->get('n')->bytes}", $result, $raw);
}

// The claim was made, and its maker cannot know. It builds, and stores nothing.
$server->on('/^add cold /', Fault::dropReply());
showCall('remember', MC::remember('cold', 60, fn () => 'built'));
showCall('stored', MC::get('cold'));
echo MC::stats()['request']['leases_won'], " leases won\n";
?>
--EXPECT--
set, sent 1, leaves 1: false - connection lost
replace, sent 1, leaves 2: false - connection lost
incr, sent 1, leaves 3: false - connection lost
decr, sent 1, leaves 2: false - connection lost
append, sent 1, leaves 20: false - connection lost
prepend, sent 1, leaves 120: false - connection lost
cas, sent 1, leaves 7: false - connection lost
add, sent 1, leaves 8: false - connection lost
remember: "built" - connection lost
stored: false
0 leases won
