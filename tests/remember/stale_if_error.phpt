--TEST--
$staleIfError serves the old value when the builder throws, and logs why
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, show, unwanted, waitFor};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $fail = fn () => throw new DomainException('no database');
    array_map($scene->plantStale(...), range('a', 'i'));

    show('served', $cache->remember('a', 600, $fail, staleIfError: true));
    echo $scene->byKey('a', $cache->lastError()), "\n", implode("\n", $scene->logged('a')), "\n";
    show('no retry within the lease', $cache->remember('a', 600, unwanted(...)));
    show('an Error too', $cache->remember('b', 600, fn () => intdiv(1, 0), staleIfError: true));
    show('a batch', $cache->rememberMulti(['c', 'd'], 600, $fail, staleIfError: true), count($scene->log->lines()));

    show('not asked for', attempt(fn () => $cache->remember('e', 600, $fail)));
    show('no old value', attempt(fn () => $cache->remember('missing', 600, $fail, staleIfError: true)));
    show('too old a value', attempt(fn () => $cache->remember('f', 600, $fail, stale: 50, staleIfError: true)));
    show('a batch that lacks one', attempt(fn () => $cache->rememberMulti(['g', 'absent'], 600, $fail, staleIfError: true)));

    $scene->plantStale('h', fields: ['_dc_stale_end' => $end = microtime(true) + 0.1]);
    $failLate = fn () => waitFor('its end', fn () => microtime(true) > $end) && $fail();
    show('one that ends during the build', attempt(fn () => $cache->remember('h', 600, $failLate, staleIfError: true)));
    show('logged', $scene->log->lines());

    echo $scene->worker()->begin('$cache->remember("i", 600, fn () => exit("exit is no error\n"), staleIfError: true); echo "ran on";')->finish();
});
?>
--EXPECTF--
served: "old"
Served the old value of "a", since its builder threw DomainException in %s:%d: no database
mcproxy: Served the old value of sha256:ca978112ca1b, since its builder threw DomainException in %s:%d: no database
no retry within the lease: "old"
an Error too: "old"
a batch: {"c":"old","d":"old"} 2
not asked for: "DomainException: no database"
no old value: "DomainException: no database"
too old a value: "DomainException: no database"
a batch that lacks one: "DomainException: no database"
one that ends during the build: "DomainException: no database"
logged: []
exit is no error
