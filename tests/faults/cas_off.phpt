--TEST--
With CAS off, no cas is sent without its token, and stale values are still claimed
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$real = Memcached::start('-C');
$server = FaultyServer::before($real)->use();
$raw = connectMemcache($server->host, $server->port);
$command = "\r\ndelete bystander\r\n";
MC::set('bystander', 'here');

$raw->set('raw', 'old');
$raw->get('raw', $flags, $token);
showCall("cas with token $token", $raw->cas('raw', $command, 0, 0, $token), $raw);
showCall('unchanged', $raw->get('raw'), $raw);

$real->client()->plant('stale', $command, age: 90);
showCall('first reader', MC::get('stale'));
showCall('second reader', (new Worker())->run('return MC::get("stale");'));
showCall('remember', [MC::remember('cold', 60, fn () => $command), MC::get('cold')]);
MC::set('n', 1);
showCall('increment', [MC::increment('n'), MC::get('n')]);

showCall('bystander', MC::get('bystander'));
var_dump(in_array('cas', $server->commands(), true));
?>
--EXPECT--
cas with token 0: false
unchanged: "old"
first reader: false
second reader: "\r\ndelete bystander\r\n"
remember: ["\r\ndelete bystander\r\n","\r\ndelete bystander\r\n"]
increment: [2,2]
bystander: "here"
bool(false)
