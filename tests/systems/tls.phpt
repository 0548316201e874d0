--TEST--
examples/stunnel reaches a memcached over TLS, and none with a wrong certificate or name
--FILE--
<?php
use McProxy\Tests\{Certificate, ErrorLog, Memcached, Stunnel};

use function McProxy\Tests\{patience, show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
$log = ErrorLog::capture();
$authority = new Certificate('Cache authority');
$server = (new Certificate(Stunnel::NAME, $authority))->serve();
$tunnel = Stunnel::before($server, $authority)->use();

$large = random_bytes(300000);
show('remember', MC::remember('k', 60, fn () => 'built'), MC::remember('k', 60, fn () => 'built again'));
show('large', MC::set('large', $large), MC::getMulti(['k', 'large']) === ['k' => 'built', 'large' => $large]);
$tunnel->restart();
show('stunnel restarted', MC::get('k'));
$server->restart();
show('memcached restarted', MC::set('k', 'new'), MC::get('k'), $log->lines());

$impostors = [
    'another name' => [new Certificate('cache2.example.com', $authority), 'Subject checks failed'],
    'another authority' => [new Certificate(Stunnel::NAME, new Certificate('Other')), 'unable to get local issuer'],
    'self-signed' => [new Certificate(Stunnel::NAME), 'self-signed certificate'],
    'no TLS' => [null, null],
];
foreach ($impostors as $name => [$certificate, $reason]) {
    $server = $certificate?->serve() ?? Memcached::start();
    $tunnel = Stunnel::before($server, $authority)->use();
    if (!$certificate) {
        // A plain memcached may wait for the rest of what it takes for a command.
        ini_set('mcproxy.timeout', '0.2');
    }
    show($name, MC::set('k', 'secret'), MC::lastError() !== null, MC::remember('k', 60, fn () => 'built'), count($log->lines()));
    if ($certificate) {
        waitFor($reason, fn () => str_contains($tunnel->process->output(), $reason));
    }
}
show('sent in the clear', $server->client()->keys());
?>
--EXPECT--
remember: "built" "built"
large: true true
stunnel restarted: "built"
memcached restarted: true "new" []
another name: false true "built" 1
another authority: false true "built" 1
self-signed: false true "built" 1
no TLS: false true "built" 1
sent in the clear: []
