--TEST--
The examples of the PSR and Symfony pages print what the pages say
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

foreach (['psr', 'symfony'] as $page) {
    $text = file_get_contents(__DIR__ . "/../../docs/$page.md");
    preg_match('/^```php\n([^`]*)```\n\n```text\n([^`]*)```/m', $text, $example);
    $output = (new Php())->run(str_replace('vendor/autoload.php', __DIR__ . '/autoload.inc', $example[1]));
    echo "$page: ", $output === $example[2] ? 'as printed' : $output, "\n";
}
?>
--EXPECT--
psr: as printed
symfony: as printed
