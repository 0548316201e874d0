<?php

/** What the benchmark adds to the installer's settings. Each web request ends by adding its counts to requests.log. */

declare(strict_types=1);

use McProxy\Bench\{CacheTime, TimedCache};

require __DIR__ . '/LocalSettings.php';
require __DIR__ . '/CacheTime.php';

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
        CacheTime::report(__DIR__ . '/requests.log', ['parses' => $GLOBALS['benchParses']]);
    });
}
