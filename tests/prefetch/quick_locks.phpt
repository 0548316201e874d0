--TEST--
A reply that was fetched ahead gives way to a lock, even one that was had without waiting
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$site = new Site(shim: 'waits');

$steps = [
    'an unseen wait' => '',
    'add' => '$plain->add("lock", 1);',
    'add of MC' => 'MC::add("lock", 1);',
    'lock of Cache' => '(new McProxy\Cache())->lock("lock")->acquire();',
    'counter' => '$plain->increment("count");',
];
$start = '$plain = plain(); $other = other(); $plain->get("first");';
$end = 'return $plain->get("data");';

foreach ($steps as $name => $step) {
    $server->client()->request("flush_all\r\n");
    $server->client()->set('data', 'old');
    $server->client()->set('count', '1');
    $site->learn($start . $end);
    show($name, $site->request($start . '$other->set("data", "new");' . $step . $end));
}
?>
--EXPECT--
an unseen wait: "old"
add: "new"
add of MC: "new"
lock of Cache: "new"
counter: "new"
