--TEST--
One of 15 waiting PHP-FPM workers takes over from a killed builder, long before its lease ends
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, Process, Sandbox};

use function McProxy\Tests\{crowd, show, tally, waitFor};

require __DIR__ . '/host.inc';

$server = Memcached::start()->use();
$builders = Sandbox::file('builders');
$fpm = Fpm::start(16)->page('page.php', <<<PHP
    echo MC::remember('page', 600, function () {
        \$isFirst = file_get_contents('$builders') === '';
        file_put_contents('$builders', getmypid() . "\\n", FILE_APPEND);
        sleep(\$isFirst ? 600 : 0);
        return 'built';
    }, wait: 600);
    PHP);

$answers = crowd($fpm, '/page.php', meanwhile: function () use ($server, $builders) {
    waitFor('the waiters', fn () => $server->client()->stats()['cmd_get'] > 64 && file_get_contents($builders));
    (new Process(['sh', '-c', 'kill -KILL "$0"', trim(file_get_contents($builders))]))->wait();
});
show('Answers', tally(array_map(fn (string $body) => str_contains($body, '502') ? 'killed' : $body, $answers)));
show('Builders', count(file($builders)));
?>
--EXPECT--
Answers: {"built":15,"killed":1}
Builders: 2
