<?php

declare(strict_types=1);

define('WP_USE_THEMES', true);
require __DIR__ . '/load.php';
wp();
require ABSPATH . 'wp-includes/template-loader.php';
