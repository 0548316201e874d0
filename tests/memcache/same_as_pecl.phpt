--TEST--
Memcache: every method answers and stores as pecl/memcache does
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
require __DIR__ . '/../support/bootstrap.inc';
require __DIR__ . '/Differential.inc';

$lines = <<<'PHP'
    $new->connect($host, $port), $new->set('k', 1), $new->get('k')
    $new->connect("tcp://$host", (string) $port, 2), $new->set('k', 1)
    $new->connect("$host:$port", 0), $new->set('k', 1)
    $new->pconnect($host, $port), $new->set('k', 1)
    $new->connect()
    ini_set('memcache.default_port', $port), $new->connect($host), $new->findServer('k'), ini_restore('memcache.default_port')
    ini_set('memcache.default_port', $port), $new->addServer($host), $new->getServerStatus($host), ini_restore('memcache.default_port')
    $new->addServer($host, $port, false, 3, 1, 15, true, fn () => 0), $new->set('k', 1)
    $new->addServer($host, $closed)
    $new->addServer($host, $port, true, 0)
    $new->addServer($host, $port, true, 1, 1, 15, true, 'no_such_function')
    $new->addServer($host, $port, false, 1, 1, -1, false), $new->getServerStatus($host, $port), $new->set('k', 1), $new->get('k')
    $m->setServerParams($host, $port, 2, -1, false), $m->getServerStatus($host, $port), $m->set('k', 1)
    $m->setServerParams($host, $port, 2, -1, false), $m->setServerParams($host, $port, 2, 15, true), $m->set('k', 1)
    $m->setServerParams($host, $closed)
    $m->setServerParams($host, $port, 1, 15, true, 'no_such_function')
    $m->setFailureCallback(fn () => 0), $m->setFailureCallback(null)
    $m->setFailureCallback('no_such_function')
    $m->getServerStatus($host, $port)
    $m->get('k'), $m->getServerStatus($host, $port)
    $m->getServerStatus($host, $closed)
    $m->findServer('k'), $m->findServer(5)
    $m->findServer('')
    $new->findServer('k')
    $m->getVersion()
    array_map(gettype(...), $m->getStats()), $m->getStats()['pid']
    $m->set('k', 1), array_keys($m->getStats('items')), array_keys($m->getStats('items')['items'][1])
    $m->set('k', 1), array_keys($m->getStats('slabs')), $m->getStats('slabs')[1]['chunk_size']
    $m->getStats('sizes')
    $m->getStats('reset')
    $m->getStats('cachedump', 40, 10)
    $m->getStats('nonsense')
    $m->getStats('settings')
    array_map(array_keys(...), $m->getExtendedStats())
    $m->getExtendedStats('nonsense')

    $m->set('k', 'text'), $m->get('k')
    $m->set('k', ''), $m->get('k')
    $m->set('k', "\0\r\nEND\r\n"), bin2hex($m->get('k'))
    $m->set('k', 42), $m->get('k')
    $m->set('k', PHP_INT_MIN), $m->get('k')
    $m->set('k', 1.5), $m->get('k')
    $m->set('k', 3.0), $m->get('k')
    $m->set('k', INF), (string) $m->get('k')
    $m->set('k', true), $m->get('k')
    $m->set('k', false), $m->get('k'), $m->get(['k'])
    $m->set('k', null), $m->get('k'), $m->get(['k'])
    $m->set('k', [1, 'a' => [2.5]]), $m->get('k')
    $m->set('k', new ArrayObject([1])), $m->get('k')[0]
    $m->set('k', fn () => 0)
    $m->set('k')
    $m->set('k', 1, 0, 100)
    $m->set('k', 1, 0, time() + 100)
    $m->set('k', 1, 0, time() - 100), $m->get('k')
    $m->set('k', 1), $m->set('k', 2, 0, McProxy\Tests\pastExpiry()), $m->get('k')
    $m->set('k', 1, false, '100')
    $m->set('k', 1, null, null)
    $m->set('k', 1, 0, 'soon')
    $m->set('k', 'v', MEMCACHE_USER1 | MEMCACHE_USER4), $m->get('k', $flags), $flags
    $m->set('k', 'v', 1)
    $m->set('k', 'v', 4)
    $m->set('k', 'short', MEMCACHE_COMPRESSED), $m->get('k')
    $m->set('k', 12345, MEMCACHE_COMPRESSED), $m->get('k')
    $m->set('k', str_repeat('a', 500), MEMCACHE_COMPRESSED), md5($m->get('k', $flags)), $flags
    $m->set('k', str_repeat('a', 19999))
    $m->set('k', str_repeat('a', 20000)), md5($m->get('k'))
    $m->set('k', range(1, 5000)), array_sum($m->get('k'))
    $m->set('k', implode(array_map(fn ($i) => md5("$i", true), range(1, 2000))))
    $m->set(['k' => 1, 'b' => [2], 7 => 'x']), $m->get(['k', 'b', 7, 'missing'])
    $m->set(['k' => 1], null, 0, 100)
    $m->set([])
    $m->set('', 1)
    $m->set(null, 1)
    $m->set('0', 1), $m->get(0), $m->set(1.5, 2), $m->get('1.5')
    $m->set("a b\r\n\0", 1), $m->get('a_b___'), $m->get(['a b   '])
    $m->set('ключ', 1), $m->get(['ключ'])
    $m->set(str_repeat('x', 300), 1), $m->get(str_repeat('x', 250)), strlen(key($m->get([str_repeat('x', 260)])))
    $m->add('k', 1, 0, 100), $m->add('k', 2)
    $m->add('k', 1), $m->add(['k' => 2, 'b' => 3]), $m->get('b')
    $m->replace('k', 1), $m->set('k', 2), $m->replace('k', [3], 0, 100)
    $m->set('k', 1), $m->get('k', $flags, $cas), $m->cas('k', 2, 0, 0, $cas), $m->cas('k', 3, 0, 0, $cas)
    $m->set('k', 1), $m->cas('k', 2)
    $m->append('k', 'x'), $m->set('k', 'a'), $m->append('k', 'b'), $m->append('k', 7)
    $m->prepend('k', 'x'), $m->set('k', 'a'), $m->prepend('k', 'b'), $m->prepend(['k' => 'c'])

    $m->get('missing', $flags, $cas), $flags, $cas
    $m->get(['missing'], $flags, $cas), $flags, $cas
    $m->set(['k' => 1, 'b' => 'x']), $m->get(['k', 'b', 'c'], $flags, $cas), $flags, array_map(gettype(...), $cas)
    $m->set('k', 1), $m->get(['k', 'k'])
    $m->get([])
    $m->get('')
    $m->set('k', 1), $m->get(['', 'k'])
    $m->delete('k'), $m->set('k', 1), $m->delete('k'), $m->get('k')
    $m->set('k', 1), $m->delete('k', 0)
    $m->set('k', 1), $m->delete('k', 10)
    $m->set(['k' => 1, 'b' => 2]), $m->delete(['k', 'b'])
    $m->set('k', 1), $m->delete(['k', 'missing'])
    $m->set('k', 1), $m->delete(['missing', 'k'])
    $m->delete([])
    $m->delete('')
    $m->increment('k'), $m->decrement('k'), $m->increment('k', 1, 5, 100)
    $m->set('k', 5), $m->increment('k'), $m->increment('k', 1 << 40), $m->get('k')
    $m->set('k', '5'), $m->increment('k', 0), $m->increment('k', -2), $m->get('k')
    $m->set('k', 100), $m->decrement('k'), $m->get('k'), $m->decrement('k', -2), $m->decrement('k', 500)
    $m->set(['k' => 1, 'b' => 5]), $m->increment(['k', 'b'], 2), $m->decrement(['b'])
    $m->increment([])
    $m->increment('')
    $m->set('k', 1), $m->flush(), $m->get('k')
    $m->set('k', 1), $m->flush(100), $m->get('k')
    $m->set('k', 1), $m->close(), $m->get('k'), $m->set('k', 2), $m->close()
    $m->close(), $m->connect($host, $port), $m->set('k', 1)
    $m->set('k', 1), $m->close(), $m->flush(), $new->flush()
    $m->set('k', 12), $m->append('k', 'x'), $m->get('k'), $m->append('k', '3'), $m->get(['k'])
    $m->set('k', 12), $m->append('k', '.5e3'), $m->get('k')
    $m->set('k', -1.5), $m->append('k', 'x'), $m->get('k')
    memcache_add($m, 'k', 'a'), memcache_replace($m, 'k', 'b'), memcache_append($m, 'k', 'c'), memcache_prepend($m, 'k', 'd')
    memcache_set($m, 'k', 1), memcache_get($m, 'k', $flags, $cas), $flags, memcache_cas($m, 'k', 2, 0, 0, $cas)
    memcache_set($m, ['k' => 1, 'b' => 2]), memcache_increment($m, 'k', 5), memcache_decrement($m, ['k']), memcache_delete($m, 'b')
    memcache_set($m, 'k')
    memcache_set($m, 'k', 1), memcache_flush($m), memcache_close($m), memcache_get($m, 'k')
    memcache_add_server($new, $host, $port, false), memcache_get_server_status($new, $host, $port), memcache_get_version($new)
    memcache_set_server_params($m, $host, $port, 5), memcache_set_failure_callback($m, null), memcache_set_compress_threshold($m, -1)
    memcache_get_stats($m)['pid'], array_keys(memcache_get_extended_stats($m))
    $new->get('k')
    $new->set('k', 1)
    $new->getStats()
    $m->setCompressThreshold(100), $m->set('k', str_repeat('a', 100))
    $m->setCompressThreshold(100, 0.99), $m->set('k', str_repeat('a', 100))
    $m->setCompressThreshold(0), $m->set('k', str_repeat('a', 30000))
    $m->setCompressThreshold(-1)
    $m->setCompressThreshold(100, 1.5)
    ini_set('memcache.compress_threshold', 100), $m->close(), $o = new $m() and $o->addServer($host, $port, false), $o->set('k', str_repeat('a', 100)), ini_restore('memcache.compress_threshold')
    PHP;

$differential = new McProxy\Tests\Differential();
$differential->compare($lines);
echo 'Left to unlike_pecl.phpt: ', json_encode($differential->uncalled($lines)), "\n";
?>
--EXPECT--
130 agree
Left to unlike_pecl.phpt: ["setSaslAuthData"]
