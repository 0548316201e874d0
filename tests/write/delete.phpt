--TEST--
delete tells whether the key was there, and always removes its shadow
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();

show('missing', MC::delete('n'), MC::lastError());
MC::set('n', 5);
MC::increment('n');
show('a count', MC::delete('n'), $client->get('n'), $client->get('n_increment'));
$client->set('n_increment', '9', 768);
show('a shadow alone', MC::delete('n'), $client->get('n_increment'));
$client->set('n', 'raw');
show('a foreign item', MC::delete('n'), $client->get('n'));
?>
--EXPECT--
missing: false null
a count: true null null
a shadow alone: false null
a foreign item: true null
