--TEST--
An igbinary item gets a decoded copy unless it has objects of a class, or references
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$ini = ['mcproxy.protect_decoded' => 1];
echo (new Php(['igbinary', 'mcproxy'], $ini))->run(sprintf('@require %s;', var_export(__DIR__ . '/values.inc', true)) . <<<'PHP'
    $cache = new McProxy\Memcached();
    $cache->addServer('127.0.0.1', (int) explode(':', ini_get('mcproxy.servers'))[1]);
    $cache->setOption(McProxy\Memcached::OPT_SERIALIZER, McProxy\Memcached::SERIALIZER_IGBINARY);
    $rows = array_map(fn (int $id) => ['id' => $id, 'name' => "row $id"], range(1, 20));
    $twice = [new stdClass()];
    $values = [
        'rows' => $rows,
        'stdClass' => (object) ['data' => $rows, 'inner' => [(object) ['a' => 1]]],
        'a class' => [$rows, new McProxy\Tests\Decoded\Waking(1, 2)],
        'one object twice' => [$rows, $twice, $twice],
        'a reference' => [$rows, &$id, &$id],
    ];
    foreach ($values as $name => $value) {
        $cache->set(md5($name), $value);
        McProxy\Cache::endRequest();
        $reads = array_map(fn () => serialize($cache->get(md5($name))), range(1, 5));
        $fresh = serialize(igbinary_unserialize(igbinary_serialize($value)));
        echo "$name: ", array_unique($reads) === [$fresh] ? 'same, ' : 'differs, ';
        echo McProxy\Cache::stats()['request']['decoded_hits'], " from a copy\n";
    }
    PHP);
?>
--EXPECT--
rows: same, 3 from a copy
stdClass: same, 3 from a copy
a class: same, 0 from a copy
one object twice: same, 0 from a copy
a reference: same, 0 from a copy
