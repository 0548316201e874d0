--TEST--
diagnose() tries the configured login, names a wrong or missing one, and shows no password
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$servers = [
    'text' => Memcached::start('-Y', Sandbox::file('users', "site:right%secret\n")),
    'sasl' => Memcached::withSasl('site', 'right%secret'),
];
$all = [];
foreach ($servers as $method => $server) {
    $server->use();
    foreach (['right%secret', 'wrong-secret', ''] as $password) {
        ini_set('mcproxy.login', $password ? $method : 'text');
        ini_set('mcproxy.username', $password ? 'site' : '');
        ini_set('mcproxy.password', $password);
        showProblems("$method, " . (substr($password, 0, 5) ?: 'none'), $all[] = \McProxy\Cache::diagnose(), $servers);
    }
}
ini_set('mcproxy.servers', "memcached://site:right%25secret@{$servers['text']->clearAddress()}");
showProblems('in the address', $all[] = \McProxy\Cache::diagnose());
show('checks after a login', count($all[0]), count($all[3]), count($all[6]));
show('a password is shown', str_contains(json_encode($all), 'secret'));
?>
--EXPECTF--
text, right: nothing is wrong
text, wrong:
  text login - We are turned away: the server refused the user name or password. Correct the login %s
text, none:
  text login - We are turned away: the server asks for a login, and none is set %s
sasl, right: nothing is wrong
sasl, wrong:
  sasl login - We are turned away: the server refused the user name or password. Correct the login %s
sasl, none:
  sasl login - We are turned away: the server wants SASL %s
in the address: nothing is wrong
checks after a login: 12 12 12
a password is shown: false
