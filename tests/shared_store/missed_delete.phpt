--TEST--
A delete that misses its server in a cron job, or before PHP-FPM is reloaded or restarted, still ends the old value
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Fpm, Memcached, UsersBlock};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/shared_store.inc';

$server = FaultyServer::before(Memcached::start())->use();
$php = (new UsersBlock())->php();
$fpm = Fpm::start(php: $php)
    ->page('set.php', 'MC::set("page", "old");')
    ->page('delete.php', 'MC::delete("page");')
    ->page('get.php', 'var_export(MC::get("page"));')
    ->page('pid.php', 'echo getmypid();')
    ->page('master.php', 'preg_match("/^PPid:\s+(\d+)/m", file_get_contents("/proc/self/status"), $parent); echo $parent[1];');

$play = function (string $name, callable $delete, ?callable $then = null) use ($fpm, $server) {
    $fpm->get('/set.php');
    $before = $fpm->get('/get.php')->body;
    $server->refuse();
    $delete();
    $then && $then();
    $server->heal();
    show($name, $before, $fpm->get('/get.php')->body);
};
$inRequest = fn () => $fpm->get('/delete.php');

$play('A cron job', fn () => $php->run('MC::delete("page");'));
$play('A reload', $inRequest, function () use ($fpm) {
    $worker = $fpm->get('/pid.php')->body;
    exec('kill -USR2 ' . (int) $fpm->get('/master.php')->body);
    waitFor('a new worker', fn () => ($page = $fpm->get('/pid.php'))->status === 200 && $page->body !== $worker);
});
$play('A restart', $inRequest, $fpm->restart(...));
?>
--EXPECT--
A cron job: "'old'" "false"
A reload: "'old'" "false"
A restart: "'old'" "false"
