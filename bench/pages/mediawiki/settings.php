<?php

/** What the benchmark adds to the installer's settings. Each web request ends by adding its counts to requests.log. */

declare(strict_types=1);

use McProxy\Bench\TimedCache;

require __DIR__ . '/LocalSettings.php';

$wgObjectCaches['memcached-pecl'] = json_decode(file_get_contents(__DIR__ . '/cache.json'), true);
$wgAutoloadClasses[TimedCache::class] = __DIR__ . '/TimedCache.php';
$wgMainCacheType = $wgParserCacheType = 'memcached-pecl';
$wgCacheDirectory = __DIR__;
$wgDBerrorLog = false;
$wgDebugLogGroups = [];
$wgShowExceptionDetails = true;
$wgEnableEmail = $wgPingback = false;
$wgEnableParserLimitReporting = false;
$wgInvalidateCacheOnLocalSettingsChange = false;
$wgJobRunRate = 0;

if (PHP_SAPI !== 'cli') {
    $benchParses = 0;
    $wgHooks['ContentAlterParserOutput'][] = static function (Content $content, Title $title): void {
        $GLOBALS['benchParses'] += (int) ($title->getPrefixedDBkey() === $_GET['title']);
    };
    register_shutdown_function(static function (): void {
        $stats = extension_loaded('mcproxy') ? McProxy\Cache::stats()['request'] : [];
        file_put_contents(__DIR__ . '/requests.log', json_encode([
            'parses' => $GLOBALS['benchParses'],
            'waits' => $stats['guard_waits'] ?? 0,
            'waits in vain' => $stats['waits_in_vain'] ?? 0,
            'hedges' => $stats['hedges'] ?? 0,
            'prefetches used' => $stats['prefetch_used'] ?? 0,
            'client time' => TimedCache::$microseconds,
        ]) . "\n", FILE_APPEND);
    });
}
