<?php

/** Takes the place of wp-config.php. The site sends no mail and makes no HTTP request, not even to itself. */

declare(strict_types=1);

use McProxy\Bench\CacheTime;

[$socket, $database, $cache] = json_decode(file_get_contents(__DIR__ . '/site.json'));

define('ABSPATH', '/usr/share/wordpress/');
define('WP_CONTENT_DIR', __DIR__);
define('WP_HOME', 'http://127.0.0.1');
define('WP_SITEURL', WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('WP_DISABLE_FATAL_ERROR_HANDLER', true);
define('DB_HOST', "localhost:$socket");
define('DB_NAME', $database);
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');

$table_prefix = 'wp_';
$memcached_servers = [$cache];

if (is_file(__DIR__ . '/requests.log')) {
    require __DIR__ . '/CacheTime.php';
    require __DIR__ . '/TimedMemcache.php';
    // This comes after WordPress's own shutdown function.
    register_shutdown_function('register_shutdown_function', CacheTime::report(...), __DIR__ . '/requests.log');
}

require ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', static fn (): WP_Error => new WP_Error('blocked', 'This site makes no requests'));
add_filter('query', static fn (string $query): string => [usleep((int) get_cfg_var('bench.query_delay')), $query][1]);
add_filter('pre_wp_mail', static fn (): bool => false);
// Feeds show when a post was edited, which must not differ between sites.
add_filter('wp_insert_post_data', static fn (array $post): array => [
    'post_modified' => $post['post_date'],
    'post_modified_gmt' => $post['post_date_gmt'],
] + $post);

require ABSPATH . 'wp-settings.php';
