<?php

/** Puts a text on a post's page, as a comment or as its new title. */

declare(strict_types=1);

require __DIR__ . '/load.php';

$id = url_to_postid($_GET['url']);
match ($_GET['kind']) {
    'comment' => wp_insert_comment([
        'comment_post_ID' => $id,
        'comment_author' => 'Reader',
        'comment_author_email' => 'reader@example.com',
        'comment_content' => $_GET['text'],
        'comment_date' => '2024-01-01 00:00:00',
    ]),
    'edit' => wp_update_post(['ID' => $id, 'post_title' => $_GET['text']]),
};
