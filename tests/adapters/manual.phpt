--TEST--
The examples of the page on frameworks print what it says
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();

$text = file_get_contents(__DIR__ . '/../../docs/frameworks.md');
preg_match_all('/^```php\n(require \'vendor[^`]*)```\n\n```text\n([^`]*)```/m', $text, $examples, PREG_SET_ORDER);
foreach ($examples as [, $code, $printed]) {
    $output = (new Php())->run(str_replace('vendor/autoload.php', __DIR__ . '/autoload.inc', $code));
    echo $output === $printed ? "as printed\n" : $output;
}
?>
--EXPECT--
as printed
as printed
