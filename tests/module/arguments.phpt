--TEST--
Callers may use strict_types, named arguments and callables, as with methods written in PHP
--FILE--
<?php
declare(strict_types=1);

use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();

show('loose types', MC::set(42, '5', '2', '60'), MC::increment(42, '2'), MC::decrement(42, 2.0), MC::get(42), MC::delete(42));
show('null for an option', MC::set('n', 5, null, null), MC::increment('n', null));

foreach (['MC' => 'MC', 'Memcache_Proxy' => new Memcache_Proxy()] as $name => $cache) {
    show(
        "named, $name",
        [$cache, 'set'](timeout: 60, data: 5, key: 'k'),
        [$cache, 'add'](key: 'k', data: 1, flag: true),
        [$cache, 'increment'](increment: 10, key: 'k'),
        [$cache, 'decrement'](key: 'k', decrement: 3),
        [$cache, 'get'](key: 'k'),
        [$cache, 'delete'](key: 'k'),
        [$cache, 'set'](key: 'k', timeout: 60),
        [$cache, 'get']('k'),
    );
}
show('as a callable', array_map('MC::get', ['n']), array_map(MC::get(...), ['n']));

foreach ([fn () => MC::add('k'), fn () => MC::set('k', ttl: 5), fn () => MC::expire(42)] as $call) {
    try {
        $call();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

// A debug build aborts when an internal method is given more arguments than it declares.
show('spare arguments', PHP_DEBUG || [MC::get('n', 'a', 'b'), MC::increment('n', 1, 0, 0), MC::delete('n', 0)] === [5, 6, true]);
?>
--EXPECT--
loose types: true 7 5 5 true
null for an option: true 5
named, MC: true false 15 12 12 true true null
named, Memcache_Proxy: true false 15 12 12 true true null
as a callable: [5] [5]
MC::add() expects at least 2 arguments, 1 given
Unknown named parameter $ttl
MC::expire(): Argument #1 ($key) must be of type string, int given
spare arguments: true
