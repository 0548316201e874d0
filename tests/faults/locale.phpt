--TEST--
UTF-8 keys are read under a locale that takes some of their bytes for controls, as Latin-1 does
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Process, Sandbox};

require __DIR__ . '/faults.inc';

Memcached::start()->use();

$characters = implode(array_map(fn (int $byte) => sprintf("<U%04X> \\x%02x\n", $byte, $byte), range(0, 255)));
$charmap = Sandbox::file('charmap', "<code_set_name> ISO-8859-1\nCHARMAP\n{$characters}END CHARMAP\n");
$source = Sandbox::file('source', "LC_CTYPE\ncntrl <U0000>..<U001F>;<U007F>..<U009F>\nEND LC_CTYPE\n");
$locales = Sandbox::directory('locales');
(new Process([Process::find('localedef'), '-c', '-f', $charmap, '-i', $source, "$locales/latin"]))->wait();

// glibc does not free its copy of LOCPATH.
putenv('MCPROXY_LEAKS=0');
putenv("LOCPATH=$locales");
echo (new Php())->run(<<<'PHP'
    echo setlocale(LC_CTYPE, 'latin'), "\n";
    MC::set('Übung', 'value');
    var_dump(MC::get('Übung'), MC::getMulti(['Übung', 'Ärger']), MC::lastError(), preg_match('/[[:cntrl:]]/', "\x9c"));
    PHP);
?>
--EXPECT--
latin
string(5) "value"
array(1) {
  ["Übung"]=>
  string(5) "value"
}
NULL
int(1)
