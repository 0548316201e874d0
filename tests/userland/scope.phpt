--TEST--
Only declarations that would clash with the native classes are dropped
--FILE--
<?php
use McProxy\Tests\Sandbox;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$files = [
    'another letter case' => 'CLASS mc { FUNCTION GET($k = NULL) { RETURN SELF::_PROXY()->GET($k); } } return MC::class;',
    'the global namespace in braces' => 'namespace App { class Other {} } namespace { class memcachedb extends Memcache {} return memcachedb::class; }',
    'a block' => '{ final class memcachedb extends Memcache {} } return memcachedb::class;',
    'behind class_exists' => 'if (!class_exists("MC")) { class MC { const EDIT = 1; } } return MC::class;',
    'a namespace' => 'namespace One; class MC { const EDIT = 1; } return MC::class;',
    'a namespace in braces' => 'namespace Two { class MC { const EDIT = 1; } return MC::class; }',
    'a longer name' => 'class MCache {} return MCache::class;',
];
foreach ($files as $name => $code) {
    $class = new ReflectionClass(require Sandbox::file('file.php', "<?php $code"));
    show($name, $class->isInternal() ? 'native' : 'kept');
}
?>
--EXPECT--
another letter case: "native"
the global namespace in braces: "native"
a block: "native"
behind class_exists: "native"
a namespace: "kept"
a namespace in braces: "kept"
a longer name: "kept"
