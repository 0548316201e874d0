<?php

declare(strict_types=1);

require __DIR__ . '/../autoload.inc';
require 'Cache/IntegrationTests/autoload.php';

$GLOBALS['server'] = McProxy\Tests\Memcached::start()->use();
