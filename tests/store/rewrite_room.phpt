--TEST--
A large value that leaves no room to rewrite it is served, reported or deleted, and never a fatal error
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
ini_set('memory_limit', '-1');
ini_set('mcproxy.timeout', '30');
$tight = new Php(ini: ['memory_limit' => '32M']);

MC::set('huge', str_repeat('0123456789', 1200000));
MC::expire('huge');
echo $tight->run('echo "claim: ", strlen(MC::get("huge")), " ", MC::lastError(), "\n";');
echo 'left for a request with room: ', json_encode(MC::get('huge')), "\n";

MC::set('large', str_repeat('0123456789', 400000));
MC::expire('large');
echo $tight->run(<<<'PHP'
    echo 'build: ', MC::remember('large', 60, fn () => ($GLOBALS['kept'] = str_repeat('x', 24 << 20))[0]);
    echo ', fenced ', MC::stats()['request']['fenced_writes'], ', ', MC::lastError(), "\n";
    echo 'expire: ', json_encode([MC::expire('large'), MC::lastError()]), "\n";
    PHP);
var_dump(MC::get('large'));
?>
--EXPECT--
claim: 12000000 Rewriting "huge" takes more than memory_limit leaves room for
left for a request with room: false
build: x, fenced 0, The built value of "large" was not stored: its claim cannot be read back, being damaged or more than memory_limit leaves room for
expire: [true,null]
bool(false)
