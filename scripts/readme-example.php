<?php

/**
 * For scripts/test-install: serves the first PHP block of a Markdown file from PHP-FPM, under its first ini block. One
 * that calls Memcached also meets a stampede.
 */

declare(strict_types=1);

use McProxy\Tests\{FaultyServer, Fpm, Memcached, Php, Workers};

require __DIR__ . '/../tests/support/bootstrap.inc';

const VISITORS = 8;

$text = file_get_contents($argv[1]);
if (!preg_match('/^```php\n(?:<\?php\s)?(.*?)^```/ms', $text, $block)) {
    throw new RuntimeException("$argv[1] has no PHP example");
}
$ini = preg_match('/^```ini\n(.*?)^```/ms', $text, $lines) ? parse_ini_string($lines[1]) : [];
unset($ini['extension'], $ini['mcproxy.servers']);

$memcached = Memcached::start();
$server = FaultyServer::before($memcached);
// As an admin value, the server cannot be changed by the example.
$fpm = Fpm::start(VISITORS, new Php(ini: $ini), pool: "php_admin_value[mcproxy.servers] = \"{$server->address()}\"");
$fpm->page('example.php', str_replace('11211', (string) $server->port, $block[1]));

foreach (['cold', 'warm'] as $cache) {
    $response = $fpm->get('/example.php');
    if ($response->status !== 200 || preg_match('/^(Fatal error|Warning|Notice|Deprecated): /m', $response->body)) {
        throw new RuntimeException("On a $cache cache the example gave status $response->status:\n$response->body");
    }
}

$stats = $memcached->client()->stats();
if ($stats['total_items'] === 0 || $stats['get_hits'] === 0) {
    throw new RuntimeException('The example did not both store a value and read it back');
}

if (str_contains($block[1], 'new Memcached')) {
    $visitors = new Workers(VISITORS, new Php([]));
    $memcached->client()->request("flush_all\r\n");
    $server->requests();
    $pages = $visitors->run('return file_get_contents($url);', ['url' => $fpm->nginx->url('/example.php')]);
    $builds = count(preg_grep('/^set (?!mcp)/', $server->requests()));
    if ($builds !== 1 || array_unique($pages) !== [$response->body]) {
        throw new RuntimeException(VISITORS . " requests at once made $builds builds, and got " . json_encode($pages));
    }
}
