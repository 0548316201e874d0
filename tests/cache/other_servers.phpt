--TEST--
Cache: behind twemproxy, and on a server without CAS
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Twemproxy};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

foreach ([Twemproxy::before(Memcached::start(), Memcached::start()), Memcached::start('-C')] as $server) {
    $cache = new Cache($server->address());
    $keys = range('a', 'z');
    show('Stored', $cache->setMulti(array_flip($keys), tags: ['t']), count($cache->getMulti($keys)));
    show('expireTags', $cache->expireTags(['t']), $cache->getMulti($keys), $cache->remember('a', 60, fn () => 'new', tags: ['t']), $cache->get('a'));
    show('add', $cache->add('lock', 1), $cache->add('lock', 2), $cache->add('b', 3), $cache->get('b'));
    show('increment', $cache->increment('count'), $cache->increment('count'), $cache->touch('count', 60), $cache->lastError());
    show('clear', $cache->clear(), $cache->getMulti([...$keys, 'lock']));
}
?>
--EXPECT--
Stored: true 26
expireTags: true [] "new" "new"
add: true false true 3
increment: 1 2 true null
clear: true []
Stored: true 26
expireTags: true [] "new" "new"
add: true false true 3
increment: 1 2 true null
clear: true []
