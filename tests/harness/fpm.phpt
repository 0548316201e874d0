--TEST--
Test support: PHP-FPM behind nginx runs the extension in one lasting worker
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Php};

require __DIR__ . '/../support/bootstrap.inc';

$fpm = Fpm::start(php: new Php(ini: ['precision' => 5]));
$fpm->page('a.php', 'echo extension_loaded("mcproxy"), " ", ini_get("precision"), " $_GET[q] ", getmypid();');

$response = $fpm->get('/a.php?q=x');
echo "$response->status {$response->headers['content-type']} $response->body\n";
var_dump($fpm->get('/a.php?q=x')->body === $response->body, $fpm->get('/none')->status);
?>
--EXPECTF--
200 text/html; charset=UTF-8 1 5 x %d
bool(true)
int(404)
