--TEST--
Objects from a decoded copy are made by the classes of the request, as unserialize() would make them
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php

use McProxy\Tests\{Fpm, Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$fpm = Fpm::start(1, new Php(ini: ['mcproxy.protect_decoded' => 1]));
$fpm->page('read.php', <<<'PHP'
    $log = [];
    spl_autoload_register(fn (string $name) => $name === 'Item' && eval($_GET['class']));
    set_error_handler(fn (int $level, string $message) => $GLOBALS['log'][] = $message);
    ini_set('mcproxy.decoded_size', $_GET['size']);
    if (isset($_GET['stores'])) {
        MC::set($_GET['key'], [new Item(), new Item()]);
        array_map(fn () => MC::get($_GET['key']), range(1, 6));
        exit;
    }
    try {
        $seen = serialize(MC::get($_GET['key']));
    } catch (Throwable $error) {
        $seen = $error->getMessage();
    }
    echo json_encode([$seen, $log]), "\n", McProxy\Cache::stats()['request']['decoded_hits'];
    PHP);
$get = static fn (array $query) => explode("\n", $fpm->get('/read.php?' . http_build_query($query))->body);

$ends = 'function __destruct() { $GLOBALS["log"][] = "destruct"; }';
$stored = 'class Item { public $id = 1; public $name = "first"; }';
$deploys = [
    'unchanged' => $stored,
    'a new property' => 'class Item { const A = 4; public $id, $name, $size = self::A; }',
    'a type that fits' => 'class Item { public float $id; public ?string $name; }',
    'a type that does not' => "class Item { public \$id; public int \$name; $ends }",
    'now private' => "class Item { private \$id; public \$name; $ends }",
    'a property is gone' => "class Item { public \$id; $ends }",
    'now woken' => 'class Item { public $id, $name; function __wakeup() { $this->id++; } }',
    'now unserialized' => 'class Item { public $all; function __unserialize($data) { $this->all = $data; } }',
    'now abstract' => 'abstract class Item {}',
    'now an enum' => 'enum Item {}',
    'gone' => '',
    'the autoloader throws' => 'throw new Exception("no");',
];
foreach ($deploys as $name => $class) {
    $get(['key' => md5($name), 'class' => $stored, 'size' => '8M', 'stores' => 1]);
    [$fresh] = $get(['key' => md5($name), 'class' => $class, 'size' => 0]);
    [$copied, $hits] = $get(['key' => md5($name), 'class' => $class, 'size' => '8M']);
    echo "$name: ", $copied === $fresh ? 'same' : "$copied, not $fresh", $hits === '1' ? ", from the copy\n" : "\n";
}
?>
--EXPECT--
unchanged: same, from the copy
a new property: same, from the copy
a type that fits: same, from the copy
a type that does not: same
now private: same
a property is gone: same
now woken: same, from the copy
now unserialized: same, from the copy
now abstract: same
now an enum: same
gone: same
the autoloader throws: same
