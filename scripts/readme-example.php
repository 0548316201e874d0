<?php

/** For scripts/test-install: serves the first PHP block of a Markdown file from PHP-FPM, twice. */

declare(strict_types=1);

use McProxy\Tests\{Fpm, Memcached};

require __DIR__ . '/../tests/support/bootstrap.inc';

if (!preg_match('/^```php\n(?:<\?php\s)?(.*?)^```/ms', file_get_contents($argv[1]), $block)) {
    throw new RuntimeException("$argv[1] has no PHP example");
}

$memcached = Memcached::start();
// As an admin value, the server cannot be changed by the example.
$fpm = Fpm::start(pool: "php_admin_value[mcproxy.servers] = \"{$memcached->address()}\"");
$fpm->page('example.php', $block[1]);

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
