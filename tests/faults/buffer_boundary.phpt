--TEST--
No write is a multiple of 8196 bytes long, which would stall libmemcached, and each is stored intact
--INI--
mcproxy.transport=libmemcached
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached};

use function McProxy\Tests\connectMemcache;

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real);
$raw = connectMemcache($server->host, $server->port);
$raw->setCompressThreshold(0);

foreach (['short key' => 'k', 'longest key' => str_repeat('k', 250)] as $name => $key) {
    $padded = $stalling = $wrong = 0;
    foreach ([8196, 2 * 8196] as $boundary) {
        $most = $boundary - strlen($key) - 14;
        for ($length = $most - 14; $length <= $most; $length++) {
            $value = str_repeat('v', $length);
            $real->client()->delete($key);
            $wrong += !$raw->add($key, $value) + !$raw->set($key, $value) + !$raw->replace($key, $value);
            $wrong += $raw->get($key, $flags, $token) !== $value || $flags !== 0;
            $wrong += !$raw->cas($key, $value, 0, 0, $token) + !$raw->append($key, $value) + !$raw->prepend($key, $value);
            $wrong += $real->client()->get($key)->bytes !== "$value$value$value";

            foreach (preg_grep('/^gets? /', $server->requests(), PREG_GREP_INVERT) as $line) {
                $stalling += (strlen("$line\r\n") + $length + 2) % 8196 === 0;
                $padded += str_contains($line, "  $key 0 ");
            }
        }
    }
    echo "$name: $padded padded, $stalling stalling, $wrong wrong\n";
}
?>
--EXPECT--
short key: 12 padded, 0 stalling, 0 wrong
longest key: 12 padded, 0 stalling, 0 wrong
