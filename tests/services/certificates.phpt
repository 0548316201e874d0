--TEST--
A server that cannot be verified is an outage with a named cause, and is sent nothing
--FILE--
<?php

use McProxy\Tests\{Certificate, Memcached, Sandbox};

use function McProxy\Tests\{show, showCall, withTimeout};

require __DIR__ . '/services.inc';

$authority = new Certificate('Cache authority');
ini_set('mcproxy.tls_ca', $authority->file);
$impostors = [
    'expired' => (new Certificate('127.0.0.1', $authority))->expire(),
    'self-signed' => new Certificate('127.0.0.1'),
    'another name' => new Certificate('127.0.0.2', $authority),
    'another authority' => new Certificate('127.0.0.1', new Certificate('Other')),
];
foreach ($impostors as $name => $certificate) {
    ini_set('mcproxy.servers', "tls://{$certificate->serve()->address()}");
    showCall($name, MC::set('k', 'secret'));
    $error = explode(': ', MC::lastError(), 2)[1];
    show('  then', MC::remember('k', 60, fn () => 'built'), str_ends_with($log->lines()[0], $error));
}

$plain = Memcached::start();
ini_set('mcproxy.servers', "tls://{$plain->clearAddress()}");
show('no TLS there', withTimeout(0.2, fn () => MC::set('k', 'secret')), $plain->client()->keys());

$certificate = new Certificate('127.0.0.1', $authority);
ini_set('mcproxy.servers', "tls://{$certificate->serve()->address()}");
$files = ['tls_ca' => '/nonexistent/ca.pem', 'tls_cert' => $certificate->key, 'tls_key' => $authority->key];
ini_set('mcproxy.tls_cert', $certificate->file);
ini_set('mcproxy.tls_key', $certificate->key);
foreach ($files as $setting => $file) {
    $usual = ini_set("mcproxy.$setting", $file);
    showCall("wrong $setting", MC::set('k', 'v'));
    ini_set("mcproxy.$setting", $usual);
}
showCall('all right', MC::set('k', 'v'));

$guarded = $impostors['self-signed']->serve('-Y', Sandbox::file('users', "shop:correct-horse\n"));
ini_set('mcproxy.servers', "tls://shop:correct-horse@{$guarded->address()}");
ini_set('mcproxy.tls_verify', '0');
showCall('a login, unchecked', MC::set('k', 'v'));
echo array_column(McProxy\Cache::diagnose(), 'message', 'check')["tls://{$guarded->address()} login"], "\n";
ini_set('mcproxy.tls_verify', '1');
ini_set('mcproxy.tls_ca', $impostors['self-signed']->file);
showCall('checked', MC::set('k', 'v'));
show('logins that it has seen', (new Memcache_Proxy())->getStats()['auth_cmds']);
?>
--EXPECTF--
expired: false - its certificate is not trusted: certificate has expired
  then: "built" true
self-signed: false - its certificate is not trusted: self-signed certificate
  then: "built" true
another name: false - its certificate is not trusted: IP address mismatch
  then: "built" true
another authority: false - its certificate is not trusted: unable to get local issuer certificate
  then: "built" true
no TLS there: false []
wrong tls_ca: false - tls_ca cannot be loaded: No such file or directory
wrong tls_cert: false - tls_cert cannot be loaded: no start line
wrong tls_key: false - tls_key cannot be loaded: key values mismatch
all right: true
a login, unchecked: false - no password is sent while tls_verify is off: name the server's authority in tls_ca instead
We are turned away: no password is sent while tls_verify is off: %s
checked: true
logins that it has seen: "2"
