<?php

/** A page that reads five keys through the client named in the query. With "fill" it stores them first. */

declare(strict_types=1);

namespace McProxy\Bench;

require __DIR__ . '/../support/clients.inc';

$client = $_GET['client'];
$cache = match ($client) {
    'mcproxy' => new \MC(),
    'Memcached' => memcached(),
    'userland' => new Userland(),
};
$value = str_pad('value', 100, '.');

foreach (['settings', 'menu', 'user', 'article', 'footer'] as $part) {
    if (isset($_GET['fill'])) {
        $cache->set("$client[1]:$part", $value);
    }
    if ($cache->get("$client[1]:$part") !== $value) {
        http_response_code(500);
    }
}
echo $value;
