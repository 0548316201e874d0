<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require __DIR__ . '/../bootstrap.inc';

// Runs one step of some workloads. Site::send() says what the order holds.
$order = json_decode($_GET['order'], true, flags: JSON_THROW_ON_ERROR);
$trace = new Trace($order['gate'], $order['gateAt']);
$cache = new (Cache::CLASSES[$order['class']])($trace, $order['port'], $order['timeout']);

$results = [];
foreach ($order['workloads'] as $key => $workload) {
    $results[$key] = (new $workload($key))->{$order['step']}($cache);
}
echo json_encode(['results' => $results, 'calls' => $trace->calls], JSON_THROW_ON_ERROR);
