--TEST--
php -l tells what will become of each class in a file, without running it
--FILE--
<?php
use McProxy\Tests\{Php, Process, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

function lint(string $source, array $ini = ['mcproxy.replace_userland' => 'check']): void
{
    $process = new Process([...(new Php(ini: $ini))->command(PHP_BINARY), '-l', Sandbox::file('MC.php', $source)]);
    $status = $process->wait();

    preg_match_all('/mcproxy:? (.*?)(\. To keep| in \/)/', $process->output(), $matches);
    echo "$status: ", implode('; ', $matches[1]) ?: 'nothing', "\n";
}

$site = file_get_contents(__DIR__ . '/site.inc');
lint($site, []);
lint(str_replace('3600', '60', $site), []);
lint($site);
lint($site, ['mcproxy.replace_userland' => 'check', 'mcproxy.legacy_classes' => 'MC']);
lint('<?php if (!class_exists("MC")) { class memcachedb { const EDIT = 1; } }');
lint('<?php function load() { return [new class {}, function () { class memcachedb extends Memcache {} }]; }');
lint('<?php namespace App; class MC { const EDIT = 1; }');
?>
--EXPECT--
0: nothing
255: cannot replace class MC, which has been edited: "60" is not in the original
0: class MC is replaced; class Memcache_Proxy is replaced; class memcachedb is replaced
0: class MC is replaced; class Memcache_Proxy is kept, since it is not in mcproxy.legacy_classes; class memcachedb is kept, since it is not in mcproxy.legacy_classes
255: cannot replace class memcachedb, which has been edited: "EDIT" is not in the original
0: class memcachedb is replaced
0: class MC is kept, since it is in a namespace
