--TEST--
What prefetching has learned outlasts a chance wait and a cas, and it guesses nothing beyond a key that it must ask for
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
$site = new Site(['waitBefore' => null], 'waits');
$page = '$plain = plain();
    foreach (range(0, 9) as $number) {
        // A write drops the replies as a wait does, and the shim does not hide it.
        $number === $waitBefore && $plain->set("other", "value");
        $plain->get("$name$number");
    }
    return ahead();';
$changes = [
    'wait' => $page,
    'cas' => '$plain = plain(); $plain->get("cas4"); $plain->get("cas4", $flags, $token);
        return $plain->cas("cas4", "new", 0, 0, $token);',
    'set' => '$plain = plain(); $plain->get("set4"); return $plain->set("set4", "new");',
];

foreach ($changes as $name => $change) {
    array_map(fn ($number) => $server->client()->set("$name$number", 'value'), range(0, 9));
    $site->learn($page, compact('name'));
    $site->request($change, ['name' => $name, 'waitBefore' => 2]);
    if ($name === 'set') {
        $site->learn($page, compact('name'));
    }
    show("fetched, used and wasted after a $name", $site->request($page, compact('name')));
}
?>
--EXPECT--
fetched, used and wasted after a wait: [9,9,0]
fetched, used and wasted after a cas: [9,9,0]
fetched, used and wasted after a set: [8,8,0]
