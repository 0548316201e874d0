--TEST--
Under FPM with opcache, every request of a site that requires its class file runs on the native classes
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'opcache', 'memcache');
?>
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Fpm, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = FaultyServer::before(Memcached::start());
$fpm = Fpm::start(1, new Php(['memcache', 'mcproxy', 'opcache'], ['mcproxy.servers' => '']));
$site = __DIR__ . '/site.inc';
$fpm->page('index.php', <<<PHP
    define('MEMCACHE_HOST', '$server->host');
    define('MEMCACHE_PORT', $server->port);
    \$cached = opcache_is_script_cached('$site');
    require '$site';
    echo json_encode([\$cached, MC::add('visits', 0), MC::increment('visits')]);
    PHP);

for ($request = 0; $request < 3; $request++) {
    echo $fpm->get('/index.php')->body, "\n";
}
show('connections', $server->connections());
?>
--EXPECT--
[false,true,1]
[true,false,2]
[true,false,3]
connections: 1
