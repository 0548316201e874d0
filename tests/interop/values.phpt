--TEST--
An old node and the extension read each other's values of every type, and store the same bytes
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start('-I', '2m')->use();
$old = new Worker(Php::oldNode());
$values = require __DIR__ . '/values.inc';
$old->run('$values = require $file; $node = new McProxy\Tests\OldNode($host, $port);', [
    'file' => __DIR__ . '/values.inc', 'host' => $server->host, 'port' => $server->port,
]);
$stored = function (string $key) use ($server): array {
    $item = $server->client()->get($key);
    return [$item->flags, $item->flags & 2 ? 'zlib' : preg_replace('/(_dc_life_end";i:)\d+/', '$1', $item->bytes)];
};

$agreed = 0;
foreach ($values as $name => $value) {
    foreach ([0, MEMCACHE_COMPRESSED, 0x10000] as $flag) {
        MC::set("новый $name", $value, $flag, 600);
        $readByOld = $old->run(
            '$node->set("старый $name", $values[$name], $flag, 600); return serialize([$node->get("новый $name")]);',
            ['name' => $name, 'flag' => $flag],
        );
        $suffix = strtr($name, ' ', '_');
        $checks = [
            'read by the old node' => $readByOld === serialize([$value]),
            'read by us' => serialize([MC::get("старый $name")]) === serialize([$value]) && !MC::lastError(),
            // Two compressors need not agree on whether a small value is worth it.
            'bytes' => $flag === MEMCACHE_COMPRESSED || $stored("новый_$suffix") === $stored("старый_$suffix"),
        ];
        in_array(false, $checks, true) ? show("$name, flag $flag", $checks) : $agreed++;
    }
}
show('agreed', $agreed);
?>
--EXPECT--
agreed: 81
