<?php

/**
 * For scripts/test-install: serves one PHP block of a Markdown file from PHP-FPM, under the settings that stand
 * before it. One that calls MC or Memcached also meets a stampede. The arguments are the file and the block's number.
 */

declare(strict_types=1);

use McProxy\Tests\{FaultyServer, Fpm, Memcached, Php, Workers};

require __DIR__ . '/../tests/support/bootstrap.inc';

const VISITORS = 8;

$text = file_get_contents($argv[1]);
preg_match_all('/^```php\n(?:<\?php\s)?(.*?)^```/ms', $text, $blocks, PREG_OFFSET_CAPTURE);
[$code, $offset] = $blocks[1][$argv[2] - 1] ?? throw new RuntimeException("$argv[1] has no PHP example $argv[2]");
preg_match_all('/(mcproxy\.\w+) ?= ?(\w+)/', substr($text, 0, $offset), $settings);
$ini = array_combine($settings[1], $settings[2]);
unset($ini['mcproxy.servers']);

$memcached = Memcached::start();
$server = FaultyServer::before($memcached);
// As an admin value, the server cannot be changed by the example.
$fpm = Fpm::start(VISITORS, new Php(ini: $ini), pool: "php_admin_value[mcproxy.servers] = \"{$server->address()}\"");
$fpm->page('example.php', str_replace('11211', (string) $server->port, $code));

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

if (preg_match('/MC::|new Memcached/', $code)) {
    $visitors = new Workers(VISITORS, new Php([]));
    $memcached->client()->request("flush_all\r\n");
    $server->requests();
    $pages = $visitors->run('return file_get_contents($url);', ['url' => $fpm->nginx->url('/example.php')]);
    $builds = count(preg_grep('/^set (?!mcp)/', $server->requests()));
    if ($builds !== 1 || array_unique($pages) !== [$response->body]) {
        throw new RuntimeException(VISITORS . " requests at once made $builds builds, and got " . json_encode($pages));
    }
}
