--TEST--
A bad reply to a read is a failure, never a miss or a value, and the next read is right
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\showCall;

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
MC::set('a', 'value of a');
MC::set('b', 'value of b');
MC::set('other', 'value of other');
$value = fn (string $key) => substr($real->client()->request("gets $key\r\n"), 0, -strlen("END\r\n"));

$replies = [
    'ERROR' => "ERROR\r\n",
    'ERROR, then a reply' => "ERROR\r\n{$value('a')}END\r\n",
    'CLIENT_ERROR' => "CLIENT_ERROR bad command line format\r\nERROR\r\n",
    'SERVER_ERROR' => "SERVER_ERROR backend is down\r\n",
    'out of memory' => "SERVER_ERROR out of memory writing get response\r\n",
    'garbage' => "HTTP/1.1 400 Bad Request\r\n\r\n",
    'an endless line' => str_repeat('x', 20000),
    'OK' => "OK\r\n",
    'a number' => "42\r\n",
    'STORED' => "STORED\r\n",
    'another key' => "{$value('other')}END\r\n",
    'a value, then another key' => "{$value('a')}{$value('other')}END\r\n",
    'the same key twice' => "{$value('a')}{$value('a')}END\r\n",
    'a value, then ERROR' => "{$value('a')}ERROR\r\n",
    'a length of 1 GB' => "VALUE a 1 1073741824\r\n",
    'a length past PHP_INT_MAX' => sprintf("VALUE a 1 %u\r\n", PHP_INT_MIN),
    'a negative length' => "VALUE a 1 -100\r\n",
    'a length past 2^64' => "VALUE a 1 99999999999999999999999\r\n",
];
foreach ($replies as $name => $reply) {
    $server->on('/^gets? a/', Fault::reply($reply));
    showCall($name, MC::get('a'));
    $cause = MC::lastError();
    $next = [MC::get('b'), MC::get('a')];

    $server->on('/^gets? a/', Fault::reply($reply));
    if (MC::getMulti(['a', 'b']) !== [] || MC::lastError() !== $cause) {
        echo 'getMulti differs: ', MC::lastError(), "\n";
    }
    if ([...$next, MC::get('b'), MC::get('a')] !== ['value of b', 'value of a', 'value of b', 'value of a']) {
        echo "The next read went wrong\n";
    }
}
showCall('a true miss', MC::get('missing'));
?>
--EXPECTF--
ERROR: false - the server answered ERROR, as to a command that it does not know
ERROR, then a reply: false - the server answered ERROR, as to a command that it does not know
CLIENT_ERROR: false - bad command line format
SERVER_ERROR: false - SERVER ERROR, backend is down
out of memory: false - the server is out of memory
garbage: false - unexpected reply
an endless line: false - unexpected reply
OK: false - %r(the reply is for a key that was not asked for|unexpected reply)%r
a number: false - %r(the reply is for a key that was not asked for|unexpected reply)%r
STORED: false - unexpected reply
another key: false - the reply is for a key that was not asked for
a value, then another key: false - the reply is for a key that was not asked for
the same key twice: false - the reply is for a key that was not asked for
a value, then ERROR: false - the server answered ERROR, as to a command that it does not know
a length of 1 GB: false - the reply announces a value that is too large
a length past PHP_INT_MAX: false - the reply announces a value that is too large
a negative length: false - %r(the reply announces a value that is too large|unexpected reply)%r
a length past 2^64: false - unexpected reply
a true miss: false
