--TEST--
The workers of a PHP-FPM whose block is refused log one line between them, and share the block that they inherit
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, UsersBlock};

use function McProxy\Tests\{crowd, gate, show, tally};

require __DIR__ . '/shared_store.inc';

Memcached::start()->use();
$block = new UsersBlock();
chmod($block->make(), 0666);
$block->php()->run('MC::stats();');
show('A script logs', count($log->lines()));

$fpm = Fpm::start(16, $block->php())
    ->page('miss.php', gate() . 'var_export(MC::get("key")); MC::stats();')
    ->page('count.php', 'echo MC::stats()["host"]["misses"];');
show('Pages', tally(crowd($fpm, '/miss.php')));
show('Misses on the host', $fpm->get('/count.php')->body);
show('FPM logs too', count($log->lines()));
?>
--EXPECT--
A script logs: 1
Pages: {"false":16}
Misses on the host: "16"
FPM logs too: 1
