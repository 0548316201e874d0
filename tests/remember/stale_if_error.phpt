--TEST--
$staleIfError serves the old value when the builder throws, and logs why
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Php, Scene};

use function McProxy\Tests\{attempt, show, unwanted, waitFor};

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();
$log = ErrorLog::capture();
$fail = fn () => throw new DomainException('no database');
array_map($scene->plantStale(...), range('a', 'i'));

show('served', MC::remember('a', 600, $fail, staleIfError: true));
echo MC::lastError(), "\n", implode("\n", $log->lines()), "\n";
show('no retry within the lease', MC::remember('a', 600, unwanted(...)));
show('an Error too', MC::remember('b', 600, fn () => intdiv(1, 0), staleIfError: true));
show('a batch', MC::rememberMulti(['c', 'd'], 600, $fail, staleIfError: true), count($log->lines()));

show('not asked for', attempt(fn () => MC::remember('e', 600, $fail)));
show('no old value', attempt(fn () => MC::remember('missing', 600, $fail, staleIfError: true)));
show('too old a value', attempt(fn () => MC::remember('f', 600, $fail, stale: 50, staleIfError: true)));
show('a batch that lacks one', attempt(fn () => MC::rememberMulti(['g', 'missing'], 600, $fail, staleIfError: true)));

$scene->plantStale('h', fields: ['_dc_stale_end' => $end = microtime(true) + 0.1]);
$failLate = fn () => waitFor('its end', fn () => microtime(true) > $end) && $fail();
show('one that ends during the build', attempt(fn () => MC::remember('h', 600, $failLate, staleIfError: true)));
show('logged', $log->lines());

echo (new Php())->run('MC::remember("i", 600, fn () => exit("exit is no error\n"), staleIfError: true); echo "ran on";');
?>
--EXPECTF--
served: "old"
Served the old value of "a", since its builder threw DomainException in %s:%d: no database
mcproxy: Served the old value of "a", since its builder threw DomainException in %s:%d: no database
no retry within the lease: "old"
an Error too: "old"
a batch: {"c":"old","d":"old"} 2
not asked for: "DomainException: no database"
no old value: "DomainException: no database"
too old a value: "DomainException: no database"
a batch that lacks one: "DomainException: no database"
one that ends during the build: "DomainException: no database"
logged: ["mcproxy: Key \"missing\" is failing: two builds in a row stored nothing"]
exit is no error
