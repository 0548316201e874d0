<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require __DIR__ . '/../bootstrap.inc';

// Serves one page to a Browser. A new visitor also learns where its session is.
$order = json_decode($_GET['order'], true, flags: JSON_THROW_ON_ERROR);
$warnings = [];
set_error_handler(static function (int $level, string $message) use (&$warnings): void {
    $warnings[] = $message;
}, E_ALL & ~E_DEPRECATED);

$pages = new SessionPages($trace = new Trace($order['gate'], $order['gateAt']));
$pages->serve($order['page']);
echo json_encode(get_object_vars($pages) + [
    'page' => $order['page'],
    'id' => substr($_COOKIE['PHPSESSID'] ?? '', 0, 6),
    'ports' => $_COOKIE ? null : Placement::ports(session_id()),
    'calls' => $trace->calls,
    'warnings' => $warnings,
], JSON_THROW_ON_ERROR);
