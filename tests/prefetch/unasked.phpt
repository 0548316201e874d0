--TEST--
A key that was only guessed runs no code, and shows in no result, error or log line
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$client = $real->client();
$client->plant('first', 'value', 600);
$learn = 'MC::get("first"); MC::get("secret");';
$ask = <<<'PHP'
    class Alarm
    {
        public function __wakeup()
        {
            echo 'woken';
        }
    }
    return [MC::getMulti(['first', 'absent']), MC::lastError()];
    PHP;

$troubles = [
    'an object' => fn () => $client->set('secret', 'a:1:{s:9:"_dc_cache";O:5:"Alarm":0:{}}', 1),
    'a damaged item' => fn () => $client->set('secret', 'a:3:{broken', 1),
    'damaged compression' => fn () => $client->set('secret', 'not deflated', 3),
    'a stale item' => fn () => $client->plant('secret', 'old', age: 90),
    'an error' => fn () => $server->always(Fault::reply("SERVER_ERROR secret\r\n"), '/secret/'),
    'a damaged reply' => fn () => $server->always(Fault::reply("VALUE secret 0 3\r\ntoo long\r\nEND\r\n"), '/secret/'),
    'a hang-up' => fn () => $server->always(Fault::close(), '/secret/'),
];
foreach ($troubles as $name => $trouble) {
    $server->heal();
    $client->plant('secret', 'fine', 600);
    // After a guess has failed, its host makes none for a while.
    $site = !isset($site) || in_array($name, ['a damaged reply', 'a hang-up']) ? new Site() : $site;
    $site->learn($learn);
    $trouble();
    $cas = $client->inspect('secret')->cas;
    $server->requests();
    $answer = $site->request($ask);
    show($name, (bool) preg_grep('/secret/', $server->requests()), $client->inspect('secret')->cas === $cas, ...$answer);
}
show('logged', $log->lines());
?>
--EXPECT--
an object: true true {"first":"value"} null
a damaged item: true true {"first":"value"} null
damaged compression: true true {"first":"value"} null
a stale item: true true {"first":"value"} null
an error: true true {"first":"value"} null
a damaged reply: true true {"first":"value"} null
a hang-up: true true {"first":"value"} null
logged: []
