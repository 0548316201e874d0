--TEST--
A time that looks like milliseconds is refused until it has a unit
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

set_error_handler(function (int $level, string $message) use (&$warning): bool {
    $warning = $message;
    return true;
});
foreach (['mcproxy.timeout'] as $name) {
    $outcomes = [];
    foreach (['60', '61', '500', '500ms', '500s'] as $value) {
        $warning = '';
        $isTaken = ini_set($name, $value) !== false;
        $outcomes[$value] = match (true) {
            $isTaken && $warning === '' => 'taken',
            !$isTaken && str_contains($warning, $name) && preg_match('/unit|\dms/', $warning) => 'needs a unit',
            default => $warning,
        };
    }
    show($name, $outcomes);
    ini_restore($name);
}
$output = (new Php(ini: ['mcproxy.timeout' => '500']))->run('echo "[", ini_get("mcproxy.timeout"), "]";');
show('in php.ini', str_contains($output . implode($log->lines()), 'mcproxy.timeout'), str_ends_with($output, '[]'));
?>
--EXPECT--
mcproxy.timeout: {"60":"taken","61":"needs a unit","500":"needs a unit","500ms":"taken","500s":"taken"}
in php.ini: true true
