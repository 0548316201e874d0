--TEST--
What is made from the host's value in an outage is fresh no longer than that
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../cache/helpers.inc';

Memcached::start()->use();
$cache = new Cache();

foreach (['MC' => MC::remember(...), 'Cache' => $cache->remember(...)] as $class => $remember) {
    $row = 10;
    $price = function (float $kept) use ($class, &$row) {
        return (new Cache('/nonexistent/memcached.sock', $class, ['outage_ttl' => $kept]))->remember('price', 9000, fn () => $row);
    };
    $page = fn () => $remember('page', 9000, fn () => 'costs ' . $price(1));
    $site = fn () => $remember('site', 9000, $page);

    $price(1);
    $row = 20;
    $page();
    $site();
    show($class, waitFor('the new price', fn () => $site() === 'costs 20'));
}

$lasting = new Cache('/nonexistent/memcached.sock');
$lasting->remember('price', 9000, fn () => 10);
$cache->remember('kept', 9000, fn () => $lasting->remember('price', 9000, fn () => 20));
show('Until then it is fresh', $cache->get('kept'));
?>
--EXPECT--
MC: true
Cache: true
Until then it is fresh: 10
