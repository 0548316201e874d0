--TEST--
An old node reads a claimed value, takes a placeholder for a miss, and ends a lease by writing
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$old = new Worker(Php::oldNode());
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);
$oldGet = fn (string $key) => $old->run('return $node->get($key);', ['key' => $key]);

$server->client()->plant('page', 'old', timeout: 600, age: 700);
show('claimed', MC::get('page'), $oldGet('page'));
$old->run('$node->set("page", "new");');
show('rewritten', MC::get('page'), array_keys(unserialize($server->client()->get('page')->bytes)));

$built = MC::remember('cold', 60, function () use ($oldGet): string {
    show('placeholder', $oldGet('cold'));
    usleep(2000);
    return 'built';
}, stale: 30);
show('remembered', $built, $oldGet('cold'));
show('expired', MC::expire('cold'), $oldGet('cold'));
?>
--EXPECT--
claimed: false "old"
rewritten: "new" ["_dc_cache","_dc_life_end","_dc_cache_time"]
placeholder: false
remembered: "built" "built"
expired: true "built"
