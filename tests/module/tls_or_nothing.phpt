--TEST--
Whether or not the build has OpenSSL, nothing for tls:// is sent in the clear
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$server = Memcached::start();
ini_set('mcproxy.servers', "tls://{$server->clearAddress()}");
ini_set('mcproxy.timeout', '0.2');
show('set', MC::set('k', 'secret'), $server->client()->keys(), count($log->lines()));
$blamesBuild = str_ends_with(MC::lastError(), 'mcproxy was built without OpenSSL, and so has no TLS');

ob_start();
(new ReflectionExtension('mcproxy'))->info();
show('the cause is named', $blamesBuild === str_contains(ob_get_clean(), 'TLS => none'));
?>
--EXPECT--
set: false [] 1
the cause is named: true
