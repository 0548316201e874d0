--TEST--
Settings are taken as people type them, and a bad value gets a warning and changes nothing
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

final class Broken
{
    public function __unserialize(array $data): void
    {
        throw new DomainException();
    }
}

$client = Memcached::start()->use()->client();

$leaseAfter = function (string $typed) use ($client): float {
    ini_set('mcproxy.lease', $typed);
    $client->plant('k', 'old', age: 90);
    $before = microtime(true);
    MC::get('k');
    // To the nearest 100 seconds, so that a slow machine gives the same.
    return round(unserialize($client->get('k')->bytes)['_dc_lease_end'] - $before, -2);
};
show('lease', ...array_map($leaseAfter, ['100', ' 200 ', '300s', '400 S', '500000ms', '6e2', '700.5']));
show('after a bad one', $leaseAfter('2 minutes'));

$limitAfter = function (string $typed): int {
    ini_set('mcproxy.max_value_size', $typed);
    MC::set('k', str_repeat('x', 3 << 20));
    return preg_match('/max_value_size is (\d+)/', MC::lastError(), $match) ? (int) $match[1] : -1;
};
show('size', ...array_map($limitAfter, ['1000', '2k', '2 KB', '1.5M', '0.001g']));

$skipsAfter = function (string $typed): bool {
    ini_set('mcproxy.skip_broken_objects', $typed);
    MC::set('k', new Broken());
    try {
        return MC::get('k') === false;
    } catch (DomainException) {
        return false;
    }
};
show('on', ...array_map($skipsAfter, ['1', 'On', 'yes', 'TRUE']));
show('off', ...array_map($skipsAfter, ['0', 'Off', 'no', 'false', '']));

set_error_handler(fn (int $level, string $message) => print("$message\n"));
$bad = [
    'timeout' => ['0', '0,5'], 'lease' => ['-1'], 'wait' => ['NaN', '1e9'], 'local_ttl' => ['1h'], 'outage_gets' => ['maybe'],
    'get_waits' => ['1'],
    'replace_userland' => ['sometimes'], 'max_value_size' => ['0', '3G'], 'local_size' => ['lots', '-1'],
];
foreach ($bad as $name => $values) {
    foreach ($values as $value) {
        $before = ini_get("mcproxy.$name");
        if (ini_set("mcproxy.$name", $value) !== false || ini_get("mcproxy.$name") !== $before) {
            echo "$name took $value\n";
        }
    }
}
?>
--EXPECTF--
lease: 100.0 200.0 300.0 400.0 500.0 600.0 700.0

Warning: mcproxy.lease must be more than 0 and at most 86400 seconds, "2 minutes" given in %s on line %d
after a bad one: 700.0
size: 1000 2048 2048 1572864 1073741
on: true true true true
off: false false false false false
mcproxy.timeout must be more than 0 and at most 86400 seconds, "0" given
mcproxy.timeout must be more than 0 and at most 86400 seconds, "0,5" given
mcproxy.lease must be more than 0 and at most 86400 seconds, "-1" given
mcproxy.wait must be from 0 to 86400 seconds, "NaN" given
mcproxy.wait must be from 0 to 86400 seconds, "1e9" given
mcproxy.local_ttl must be from 0 to 86400 seconds, "1h" given
mcproxy.outage_gets must be on or off, "maybe" given
mcproxy.get_waits is gone: remove it, and leave mcproxy.guard_misses on to have get() wait
mcproxy.replace_userland must be auto, always, never or check, "sometimes" given
mcproxy.max_value_size must be more than 0 bytes, "0" given
mcproxy.max_value_size must be a size such as 512K or 64M, up to 2G, "3G" given
mcproxy.local_size must be a size such as 512K or 64M, up to 2G, "lots" given
mcproxy.local_size must be a size such as 512K or 64M, up to 2G, "-1" given
