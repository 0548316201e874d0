--TEST--
A wrong or missing login fails with its cause, is logged once, and gets nothing from a right one
--FILE--
<?php
use function McProxy\Tests\{guardedServer, logIn, showCall};

use const McProxy\Tests\PASSWORD;

require __DIR__ . '/logins.inc';

$server = guardedServer()->use();
ini_set('mcproxy.local_ttl', '60');
logIn();
MC::set('a', 'private');
MC::get('a');
$earlier = new Memcache_Proxy();

$logins = [
    'none' => ['', ''],
    'wrong' => ['shop', 'wrong'],
    'split elsewhere' => ['shopc', substr(PASSWORD, 1)],
    'no password' => ['shop', ''],
    'no name' => ['', PASSWORD],
    'two lines' => ['shop', PASSWORD . "\r\nflush_all"],
    'long' => ['shop', str_repeat('x', 1025)],
];
foreach ($logins as $name => $login) {
    logIn(...$login);
    showCall($name, MC::get('a'));
    $cause = MC::lastError();
    $calls = [
        fn () => MC::set('a', 'x'),
        fn () => MC::getMulti(['a', 'b']),
        fn () => MC::set(['a' => 'x', 'b' => 'y', 'c' => 'z']),
        fn () => MC::increment('n'),
        fn () => MC::remember('a', 60, fn () => 'built'),
    ];
    foreach ($calls as $number => $call) {
        $call();
        echo MC::lastError() === $cause ? '' : "call $number: " . MC::lastError() . "\n";
    }
    $lines = $log->lines();
    echo $lines === ['mcproxy: ' . preg_replace('/: /', ' is unavailable: ', $cause, 1)] ? '' : json_encode($lines);
}
showCall('an earlier object', $earlier->get('a'), $earlier);
logIn();
showCall('right again', MC::get('a'));
?>
--EXPECT--
none: false - the server asks for a login, and none is set (mcproxy.username, mcproxy.password)
wrong: false - the server refused the user name or password
split elsewhere: false - the server refused the user name or password
no password: false - the server asks for a login, and the password is missing
no name: false - the server asks for a login, and the user name is missing
two lines: false - the user name or password has a space or a control character, which memcached cannot take
long: false - the user name or password is longer than 1024 bytes
an earlier object: "private"
right again: "private"
