--TEST--
Local cache: it lasts from one request to the next, and each request chooses its local_ttl
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached};

require __DIR__ . '/local.inc';

$client = Memcached::start()->use()->client();
$client->plant('k', 'first');

$fpm = Fpm::start()->page('read.php', <<<'PHP'
    isset($_GET['ttl']) && ini_set('mcproxy.local_ttl', $_GET['ttl']);
    echo MC::get('k'), ' in ', MC::stats()['request']['round_trips'], "\n";
    PHP)->page('write.php', 'MC::set("k", "third");');

echo $fpm->get('/read.php?ttl=600')->body, $fpm->get('/read.php?ttl=600')->body;

$client->plant('k', 'second');
echo $fpm->get('/read.php')->body, $fpm->get('/read.php?ttl=600')->body;

echo "a write by a request that has it off\n", $fpm->get('/write.php')->body, $fpm->get('/read.php?ttl=600')->body;
?>
--EXPECT--
first in 1
first in 0
second in 1
second in 1
a write by a request that has it off
third in 1
