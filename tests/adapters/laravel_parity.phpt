--TEST--
Laravel's serializable_classes binds the store, and forget() and flushLocks() reach a lock_store
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use Illuminate\Support\Facades\Cache;
use McProxy\Tests\{Laravel, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

final class Gadget
{
    public static int $woken = 0;

    public function __wakeup(): void
    {
        self::$woken++;
    }
}

$server = Memcached::start()->use();
$app = Laravel::boot([
    'main' => ['driver' => 'mcproxy'],
    'moving' => ['driver' => 'mcproxy', 'prefix' => 'moving', 'lock_store' => 'main', 'locks' => 'both'],
]);
Cache::put('object', new Gadget());
foreach ([null, true, false, [], [stdClass::class], [stdClass::class, Gadget::class]] as $classes) {
    $app['config']['cache.serializable_classes'] = $classes;
    Cache::forgetDriver('main');
    Gadget::$woken = 0;
    show(json_encode($classes), Cache::get('object') instanceof Gadget, Gadget::$woken);
}

$moving = Cache::store('moving');
$take = fn () => $moving->lock('job')->get();
show('flushable', $take(), $take(), $moving->supportsFlushingLocks(), $moving->getStore()->flushLocks(), $take());
$lock = $moving->lock('long', 600);
show('refresh', $lock->get(), $lock->refresh(900), $moving->lock('long')->refresh(900));

$node = Laravel::node(
    ['main' => ['driver' => 'mcproxy', 'lock_store' => 'stock'], 'stock' => Laravel::stockStore($server)],
    Php::providing(),
);
$node->run('$take = fn () => $cache->lock("stock")->get(); $take();');
show('among values', ...$node->run('return [$cache->supportsFlushingLocks(), $cache->getStore()->flushLocks(), $take()];'));
show('forget', ...$node->run('return [$cache->forget("stock"), $take()];'));
?>
--EXPECT--
null: true 1
true: true 1
false: false 0
[]: false 0
["stdClass"]: false 0
["stdClass","Gadget"]: true 1
flushable: true false true true true
refresh: true true false
among values: false false false
forget: true true
