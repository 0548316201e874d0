--TEST--
Without mcproxy.servers, diagnose() checks the servers that the host has called
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$log = ErrorLog::capture();
$ini = ['mcproxy.local_file' => Sandbox::path('store')];
$servers = [
    'casless' => Memcached::start('-C'),
    'locked' => Memcached::start('-Y', Sandbox::file('users', "site:secret\n")),
];
$call = static fn (Server $server, string $password = '') => (new Php(ini: $ini))->run(sprintf(
    '(new McProxy\Cache("%s", options: ["username" => "%s", "password" => "%s"]))->get("key");',
    $server->address(),
    $password ? 'site' : '',
    $password,
));

show('unused', array_slice(checksOf($ini, before: 'new McProxy\Cache();'), -1));
$call($servers['casless']);
$call($servers['locked'], 'secret');
showProblems('called', checksOf($ini), $servers);
$servers['casless']->stop();
$call($servers['locked'], 'wrong');
$checks = checksOf($ini);
usort($checks, static fn (array $a, array $b) => $a['message'] <=> $b['message']);
showProblems('failing', $checks, $servers);
?>
--EXPECTF--
unused: [{"check":"servers","ok":true,"message":"None is configured, and none has been called within the last hour."}]
called:
  casless cas - CAS is off, %s
failing:
  casless reach - It is unavailable: connection refused. %s correct the address in the program.
  locked login - We are turned away: the server refused the user name or password. Correct the login that the program gives.
