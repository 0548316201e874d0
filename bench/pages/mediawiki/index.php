<?php

/** MediaWiki's own index.php, with this directory's settings. */

declare(strict_types=1);

define('MW_CONFIG_FILE', __DIR__ . '/settings.php');
$_SERVER += ['REMOTE_ADDR' => '127.0.0.1', 'SERVER_PROTOCOL' => 'HTTP/1.0'];

require '/usr/share/mediawiki/index.php';
