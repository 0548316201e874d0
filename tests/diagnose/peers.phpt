--TEST--
diagnose() fails where a real extension serves the calls, or no handler serves the sessions
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';

McProxy\Tests\Skip::unless('memcached', 'memcache', 'session');
?>
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$sessions = ['session.save_handler' => 'memcached'];
showProblems('provided', checksOf($sessions + ['mcproxy.provides' => 'both'], ['session', 'mcproxy']));
showProblems('php-memcached', checksOf($sessions, ['session', 'igbinary', 'msgpack', 'memcached', 'mcproxy']));
showProblems('pecl/memcache', checksOf([], ['memcache', 'mcproxy']));
showProblems('neither', checksOf($sessions, ['session', 'mcproxy']));
showProblems('its own MC', checksOf(before: 'eval("class MC { public function other() {} }");'));
?>
--EXPECTF--
provided: nothing is wrong
php-memcached:
  Memcached - Served by the memcached extension, %s phpdismod memcached), name memcached in mcproxy.provides %s
  sessions - Served by the memcached extension, %s
pecl/memcache:
  Memcache - Served by the memcache extension, %s phpdismod memcache), name memcache in mcproxy.provides %s
neither:
  sessions - session.save_handler is memcached, and there is no such handler. Name memcached in mcproxy.provides %s
its own MC:
  MC - Served by the site's own class in %s
