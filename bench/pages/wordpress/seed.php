<?php

/** Installs a blog of 300 seeded posts, and prints a mix of its URLs as JSON. */

declare(strict_types=1);

define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require __DIR__ . '/load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Benchmark', 'admin', 'admin@example.com', false, '', 'password');
$wp_rewrite->set_permalink_structure('/%postname%/');
delete_option('rewrite_rules');
wp_set_current_user(1);

$categories = array_map(static fn (int $number): int => wp_insert_term("c$number", 'category')['term_id'], range(1, 8));
// WordPress reseeds mt_rand().
$pick = static fn (string $seed, int $count): int => crc32(md5($seed)) % $count;

foreach (range(1, 304) as $number) {
    $date = gmdate('Y-m-d H:i:s', gmmktime(12, 0, 0, 1, $number, 2023));
    $paragraph = '<!-- wp:paragraph --><p>' . str_repeat("Words of post $number. ", 20) . '</p><!-- /wp:paragraph -->';
    $id = wp_insert_post([
        'post_type' => $number > 300 ? 'page' : 'post',
        'post_status' => 'publish',
        'post_name' => $number > 300 ? "page-$number" : "post-$number",
        'post_title' => "Title $number",
        'post_content' => str_repeat($paragraph, 2 + $pick("length $number", 6)),
        'post_date' => $date,
        'post_category' => [$categories[$pick("category $number", 8)]],
        'tags_input' => array_map(static fn (int $tag): string => 't' . $pick("tag $tag $number", 30), [1, 2, 3]),
    ]);
    for ($left = $pick("comments $number", 5); $left > 0; $left--) {
        wp_insert_comment([
            'comment_post_ID' => $id,
            'comment_author' => "Reader $left",
            'comment_author_email' => 'reader@example.com',
            'comment_content' => "Comment $left on post $number",
            'comment_date' => $date,
        ]);
    }
}

$urls = static fn (string $format, array $numbers): array => array_map(
    static fn (int $number): string => sprintf($format, $number),
    $numbers,
);
echo json_encode([
    '/', '/feed/', '/author/admin/', '/?s=post+12',
    ...$urls('/post-%d/', range(27, 300, 7)),
    ...$urls('/page-%d/', [301, 302]),
    ...$urls('/page/%d/', range(2, 4)),
    ...$urls('/category/c%d/', range(1, 4)),
    ...$urls('/tag/t%d/', range(1, 4)),
    ...$urls('/2023/%02d/', range(1, 3)),
]);
