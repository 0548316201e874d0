--TEST--
In php.ini, Off arrives as an empty string, and a bad value leaves the default in force
--FILE--
<?php
use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

$run = fn (array $ini, string $code) => trim((new Php(ini: $ini + ['fatal_error_backtraces' => 0]))->run($code));

$off = ['mcproxy.local_ttl' => '', 'mcproxy.local_size' => '', 'mcproxy.outage_gets' => '', 'mcproxy.replace_userland' => ''];
echo $run($off, 'class MC {}'), "\n";
echo $run(['mcproxy.replace_userland' => '1'], 'class MC { const EDIT = 1; private static $_proxy; }'), "\n";
echo $run(['mcproxy.lease' => 'long'], 'echo ini_get("mcproxy.lease");'), "\n";
echo $run(['mcproxy.get_waits' => '1'], 'echo ini_get("mcproxy.get_waits");'), "\n";
?>
--EXPECTF--
Fatal error: Cannot %s class MC%s
Fatal error: mcproxy cannot replace class MC, which has been edited: "EDIT" %s
%Amcproxy.lease must be more than 0 and at most 86400 seconds, "long" given in Unknown on line 0
5
%Amcproxy.get_waits is gone: remove it, and leave mcproxy.guard_misses on to have get() wait in Unknown on line 0
0
