--TEST--
Local cache: copies are kept by server and full key, and each read has its own objects
--INI--
mcproxy.local_ttl=600
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/local.inc';

function site(Memcached $server, string $prefix, string $value): Memcache_Proxy
{
    ini_set('memcache.prefix_static_key', $prefix);
    $server->use()->client()->plant("{$prefix}k", $value);
    return new Memcache_Proxy();
}

[$one, $two] = [Memcached::start(), Memcached::start()];
$sites = [site($two, '', 'two'), site($one, 'p:', 'prefixed'), site($one, '', 'one')];
$readAll = fn () => array_map(fn ($site) => $site->get('k'), $sites);
echo trips($readAll), "\n", trips($readAll), "\n";

MC::set('object', (object) ['n' => 1]);
MC::get('object')->n++;
MC::get('object')->n++;
echo trips(fn () => MC::get('object')), "\n";

ini_set('mcproxy.allowed_classes', 'none');
echo trips(fn () => get_class(MC::get('object'))), "\n";
?>
--EXPECT--
["two","prefixed","one"] in 3
["two","prefixed","one"] in 0
{"n":1} in 0
"__PHP_Incomplete_Class" in 0
