--TEST--
Sites that share a worker keep their own servers, settings and timeouts
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, Php};

use function McProxy\Tests\patience;

require __DIR__ . '/../support/bootstrap.inc';

$servers = ['one' => Memcached::start(), 'two' => Memcached::start()];
$fpm = Fpm::start(php: new Php(ini: ['mcproxy.servers' => '', 'mcproxy.timeout' => patience() . 's', 'mcproxy.local_ttl' => 600]));

$constants = fn (Memcached $server) => "define('MEMCACHE_HOST', '$server->host'); define('MEMCACHE_PORT', $server->port);";
$sites = [
    'first' => $constants($servers['one']),
    'second' => $constants($servers['two']),
    'prefixed' => "ini_set('mcproxy.servers', '{$servers['one']->address()}'); ini_set('memcache.prefix_static_key', 'p:');",
    'guarded' => $constants($servers['one']) . 'ini_set("mcproxy.allowed_classes", "");',
    'small' => $constants($servers['one']) . 'ini_set("mcproxy.max_value_size", "50");',
];
foreach ($sites as $name => $setUp) {
    $fpm->page("$name.php", $setUp . <<<PHP
        \$value = MC::remember('home', 3600, fn () => ['$name', new stdClass()]);
        echo \$value[0], ' ', get_class(\$value[1]), MC::lastError() ? ', failed' : '';
        PHP);
}
foreach (['first', 'second', 'prefixed', 'guarded', 'first', 'second', 'prefixed', 'small', 'second'] as $name) {
    echo "$name: {$fpm->get("/$name.php")->body}\n";
}
echo json_encode([$servers['one']->client()->get('p:home') !== null, $servers['two']->client()->keys()]), "\n";

$read = 'echo json_encode([MC::get("absent"), strstr(MC::lastError() ?? "", " ")]), "\n";';
$fpm->page('hasty.php', $sites['first'] . "ini_set('mcproxy.timeout', '0.05'); ini_set('error_log', '/dev/null'); $read");
$fpm->page('patient.php', $sites['first'] . $read);
$servers['one']->pause();
echo 'hasty: ', $fpm->get('/hasty.php')->body;
$servers['one']->resume();
echo 'patient: ', $fpm->get('/patient.php')->body;
?>
--EXPECT--
first: first stdClass
second: second stdClass
prefixed: prefixed stdClass
guarded: first __PHP_Incomplete_Class
first: first stdClass
second: second stdClass
prefixed: prefixed stdClass
small: small stdClass, failed
second: second stdClass
[true,["home"]]
hasty: [false," timed out"]
patient: [false,false]
