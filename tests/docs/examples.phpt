--TEST--
The manual's examples print what the manual says
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$log = ErrorLog::capture();
$pages = ['getting-started', 'cache', 'api', 'failures', 'format', 'leases', 'migration', 'wordpress', 'settings', 'guard'];

foreach ($pages as $page) {
    $text = file_get_contents(__DIR__ . "/../../docs/$page.md");
    preg_match_all('/^```php\n(?:<\?php\n)?([^`]*)```\n\n```text\n([^`]*)```/m', $text, $examples, PREG_SET_ORDER);
    echo "$page: ", count($examples), "\n";

    foreach ($examples as [, $code, $expected]) {
        $server->client()->request("flush_all\r\n");
        $output = (new Php())->run($code);
        if ($output !== $expected) {
            echo "{$code}printed\n{$output}and not\n$expected";
        }
    }
}
?>
--EXPECT--
getting-started: 3
cache: 3
api: 1
failures: 1
format: 1
leases: 1
migration: 1
wordpress: 1
settings: 1
guard: 1
