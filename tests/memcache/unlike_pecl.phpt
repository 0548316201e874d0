--TEST--
Memcache: the differences from pecl/memcache that docs/migration.md lists
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
require __DIR__ . '/../support/bootstrap.inc';
require __DIR__ . '/Differential.inc';

(new McProxy\Tests\Differential())->compare(<<<'PHP'
    $new->connect($host, $closed)
    $new->addServer($host, $port, false, 1, 1, 15, false), $new->set('k', 1)
    $m->getStats('malloc')
    $m->addServer($host, $closed, false), array_map(gettype(...), $m->getExtendedStats())
    $m->set('k', 1e100), $m->get('k')
    $m->set('k', M_PI), $m->get('k')
    $m->set('k', 1), $m->setCompressThreshold(0), $m->set('k', str_repeat('a', 2 << 20))
    $m->cas('k', 1, 0, 0, 5)
    $m->set('k', 'a'), $m->append('k', str_repeat('b', 30000)), strlen($m->get('k'))
    $m->set('k', 1), $m->get([['k']])
    $m->set('k', 'text'), $m->increment('k')
    $m->set('k', -5), $m->increment('k')
    $m->set("a\x7f", 1), $m->get('a_')
    $m->set('k', 12), $m->prepend('k', 'x'), $m->get('k')
    isset($m->connection)
    $new->close()
    $new->setCompressThreshold(100)
    $m->setSaslAuthData('user', 'secret')
    $new->addServer($host, $closed, false), $new->get('k'), $new->set('k', 1), $new->getServerStatus($host, $closed)
    $new->addServer($host, $closed, false), $new->get(['k']), $new->delete('k'), $new->increment('k'), $new->flush(), $new->getVersion(), $new->getStats()
    PHP);
?>
--EXPECT--
$new->connect($host, $closed)
  pecl:    [false] notice warning
  mcproxy: [false] warning
$new->addServer($host, $port, false, 1, 1, 15, false), $new->set('k', 1)
  pecl:    [true,true], k is 1 with flags 768
  mcproxy: [true,false]
$m->getStats('malloc')
  pecl:    [false] notice
  mcproxy: [false]
$m->addServer($host, $closed, false), array_map(gettype(...), $m->getExtendedStats())
  pecl:    [true,{"127.0.0.1:PORT":"array","127.0.0.1:CLOSED":"boolean"}] notice
  mcproxy: [true,{"127.0.0.1:PORT":"array","127.0.0.1:CLOSED":"boolean"}]
$m->set('k', 1e100), $m->get('k')
  pecl:    [true,1.0e+100], k is 1.0e+100 with flags 1792
  mcproxy: [true,1.0e+100], k is 1.0E+100 with flags 1792
$m->set('k', M_PI), $m->get('k')
  pecl:    [true,3.1415926535898], k is 3.1415926535898 with flags 1792
  mcproxy: [true,3.141592653589793], k is 3.141592653589793 with flags 1792
$m->set('k', 1), $m->setCompressThreshold(0), $m->set('k', str_repeat('a', 2 << 20))
  pecl:    [true,true,false] notice
  mcproxy: [true,true,false]
$m->cas('k', 1, 0, 0, 5)
  pecl:    [false] notice
  mcproxy: [false]
$m->set('k', 'a'), $m->append('k', str_repeat('b', 30000)), strlen($m->get('k'))
  pecl:    [true,true,54], k is 9b130d5c6c39daece885c6f7713f4713 with flags 0
  mcproxy: [true,true,30001], k is 427021f428915bee4c62c646e9ea1077 with flags 0
$m->set('k', 1), $m->get([['k']])
  pecl:    [true,[]] warning, k is 1 with flags 768
  mcproxy: "TypeError", k is 1 with flags 768
$m->set('k', 'text'), $m->increment('k')
  pecl:    [true,false] notice, k is text with flags 0
  mcproxy: [true,false], k is text with flags 0
$m->set('k', -5), $m->increment('k')
  pecl:    [true,false] notice, k is -5 with flags 768
  mcproxy: [true,false], k is -5 with flags 768
$m->set("a\x7f", 1), $m->get('a_')
  pecl:    [true,false]
  mcproxy: [true,1]
$m->set('k', 12), $m->prepend('k', 'x'), $m->get('k')
  pecl:    [true,true,0], k is x12 with flags 768
  mcproxy: [true,true,false], k is x12 with flags 768
isset($m->connection)
  pecl:    [true]
  mcproxy: [false]
$new->close()
  pecl:    [false] warning
  mcproxy: [true]
$new->setCompressThreshold(100)
  pecl:    [false] warning
  mcproxy: [true]
$m->setSaslAuthData('user', 'secret')
  pecl:    [true]
  mcproxy: [false] warning
$new->addServer($host, $closed, false), $new->get('k'), $new->set('k', 1), $new->getServerStatus($host, $closed)
  pecl:    [true,false,false,0] notice
  mcproxy: [true,false,false,0]
$new->addServer($host, $closed, false), $new->get(['k']), $new->delete('k'), $new->increment('k'), $new->flush(), $new->getVersion(), $new->getStats()
  pecl:    [true,[],false,false,false,false,false] notice
  mcproxy: [true,[],false,false,false,false,false]
0 agree
