--TEST--
Cache: options hold for one object, as people type them
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\{refusals, show};

require __DIR__ . '/helpers.inc';

$server = Memcached::start()->use();
$plain = new Cache();

$small = new Cache(" {$server->address()} ", options: ['MAX_value_size' => ' 1k ', 'mcproxy.timeout' => '30', 'wait' => null]);
show(
    'max_value_size',
    $small->set('a', str_repeat('x', 2000)),
    $plain->set('a', str_repeat('x', 9000)),
    $small->get('a'),
    $small->lastError() !== null,
    strlen($plain->get('a'))
);

$plain->set('object', [new ArrayObject()]);
$isObject = fn (array $options) => ((new Cache(options: $options))->get('object')[0] ?? null) instanceof ArrayObject;
show(
    'allowed_classes',
    $isObject(['allowed_classes' => 'stdClass']),
    $isObject(['allowed_classes' => 'stdClass, arrayobject']),
    $isObject([])
);

refusals(
    fn () => new Cache(options: ['timout' => 1]),
    fn () => new Cache(options: ['timeout' => 'soon']),
    fn () => new Cache(options: ['lease' => 0]),
    fn () => new Cache(options: ['timeout' => []]),
    fn () => new Cache(options: ['timeout']),
    fn () => new Cache('127.0.0.1:port'),
);
?>
--EXPECTF--
max_value_size: false true null true 9000
allowed_classes: false true true
ValueError: Cache::__construct(): Argument #3 ($options) has the unknown option "timout"; the options are timeout, %s
ValueError: Cache::__construct(): Argument #3 ($options) option "timeout" must be more than 0 and at most 86400 seconds, "soon" given
ValueError: Cache::__construct(): Argument #3 ($options) option "lease" must be more than 0 and at most 86400 seconds, "0" given
TypeError: Cache::__construct(): Argument #3 ($options) option "timeout" must be a scalar, array given
ValueError: Cache::__construct(): Argument #3 ($options) must have the names of options as its keys
ValueError: Cache::__construct(): Argument #1 ($servers) must be a list of servers as in mcproxy.servers (Bad entry "127.0.0.1:port" in mcproxy.servers: expected %s)
