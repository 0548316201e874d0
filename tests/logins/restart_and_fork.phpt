--TEST--
With a login, remember and get work across a restart and a fork, and a hit is one round trip
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Relay, Worker};

use function McProxy\Tests\{guardedServer, logIn, showCall};

require __DIR__ . '/logins.inc';

$server = guardedServer();
$relay = Relay::before($server)->use();
logIn();

showCall('new connection', $relay->tripsOf(fn () => MC::get('page')));
showCall('built', MC::remember('page', 60, fn () => 'first'));
showCall('hits', [$relay->tripsOf(fn () => MC::get('page')), $relay->tripsOf(fn () => MC::remember('page', 60, 'time'))]);

$server->use();
MC::get('page');
$server->restart();
showCall('restarted', [MC::remember('page', 60, fn () => 'second'), MC::get('page')]);

showCall('forked', (new Worker())->run(<<<'PHP'
    $right = fn (string $key) => count(array_filter(
        range(1, 100),
        fn () => MC::remember($key, 60, fn () => "of $key") === "of $key" && MC::get($key) === "of $key",
    ));
    MC::get('page');
    if (pcntl_fork() === 0) {
        exit($right('child'));
    }
    $parent = $right('parent');
    pcntl_wait($status);
    return [$parent, pcntl_wexitstatus($status)];
    PHP));
showCall('logged', $log->lines());
?>
--EXPECT--
new connection: 3
built: "first"
hits: [1,1]
restarted: ["second","second"]
forked: [100,100]
logged: []
