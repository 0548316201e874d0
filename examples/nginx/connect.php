<?php

/** Gives a memcachedb for the server that MEMCACHEDB names as host:port. Keep it the one in site.conf. */

declare(strict_types=1);

[$host, $port] = explode(':', getenv('MEMCACHEDB') ?: '127.0.0.1:21201');

$db = new memcachedb();
$db->addServer($host, (int) $port);

return $db;
