--TEST--
The keys that getDelayed() took before one that throws are fetched with their values
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$cache = new Plain('Memcached');
$cache->set('a', 'A');
try {
    $cache->getDelayed(['a', new stdClass()]);
} catch (Error $error) {
    show('thrown', $error->getMessage());
}
show('fetched', $cache->fetch()['value']);
?>
--EXPECT--
thrown: "Object of class stdClass could not be converted to string"
fetched: "A"
