--TEST--
Reordered parameters, changed defaults and gutted bodies are edits, and other spellings of the same thing are not
--FILE--
<?php
use McProxy\Tests\{Php, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

function verdict(string|array $from, string|array $to): string
{
    $source = str_replace($from, $to, file_get_contents(__DIR__ . '/site.inc'), $count);
    $count >= count((array) $from) || throw new LogicException('site.inc lacks ' . json_encode($from));
    $output = (new Php())->run('echo require $argv[1];', Sandbox::file('MC.php', $source));

    return preg_match('/class (\w+), which has been edited: (.*?)\. To keep/', $output, $match) ? "$match[1]: $match[2]" : $output;
}

$get = 'return self::_proxy()->get($name);';
$edits = [
    ['$flag = false, $timeout = 3600', '$timeout = 3600, $flag = FALSE'],
    ["\$name = '', \$value = null", '$value = null, $name = null'],
    ['$flag, $timeout);', '$timeout, $flag);'],
    ['$flag, $seconds)', '$seconds, $flag)'],
    ['$flag = false', '$flag = TRUE'],
    ['$flag = false', '$flag = 2'],
    ['$value = null', '$value = false'],
    ['$closed = false', '$closed = true'],
    [', $flag = false, $timeout = 3600', ''],
    ['$flag, $timeout);', 'false, $timeout);'],
    [["get(\$name = '')", $get], ['get($name, $else = null)', 'return self::_proxy()->get($name) ?: $else;']],
    [$get, 'return false;'],
    [$get, 'return $name;'],
    [$get, 'self::_proxy()->get($name); return false;'],
    [$get, "return false; $get"],
    [$get, "if (true) { return false; } $get"],
    ["\$item['_dc_cache']", '$item'],
    ['parent::connect(MEMCACHE_HOST, MEMCACHE_PORT);', ''],
    ["class MC\n", "class MC extends Memcache\n"],
    [') * 2', ')'],
    [') * 2', ') * 1'],
    ['time() + ', 'time() - '],
    ['time() > ', 'time() < '],
];
foreach ($edits as [$from, $to]) {
    echo verdict($from, $to), "\n";
}
echo strstr((new Php())->run('class Memcache_Proxy extends Memcache {}'), '. To keep', true), "\n";

$spellings = [
    'self::' => 'static::',
    '$seconds > 1295999' => '\intval($seconds) > 15 * 86400 - 1',
    'parent::connect' => '$this->pconnect',
    'public $closed' => 'public $connection; var $closed',
    'public $debug = false' => 'public $connection = null, $debug = 0',
    '$flag = false, $timeout = 3600' => 'int $flag = 0, $timeout = 60 * 60',
    'get(string $name)' => 'get($name, &$flags = null, &$cas = null)',
    'parent::get($name)' => 'parent::get($name, $flags, $cas)',
];
echo verdict(array_keys($spellings), array_values($spellings)), "\n";
?>
--EXPECT--
MC: "$timeout = 3600" is not the original's parameter 3 of set()
MC: set() does not pass its parameters on in their order
MC: set() does not pass its parameters on in their order
Memcache_Proxy: set() does not pass its parameters on in their order
MC: "$flag = TRUE" is not the original's parameter 3 of set()
MC: "$flag = 2" is not the original's parameter 3 of set()
MC: "$value = false" is not the original's parameter 2 of set()
Memcache_Proxy: "$closed = true" is not in the original
MC: set() has too few parameters
MC: set() does not use $flag
MC: "$else = null" is not the original's parameter 2 of get()
MC: get() does not use $name
MC: get() does not pass its parameters on in their order
MC: get() does not return its result
MC: a part of get() is switched off
MC: a part of get() is switched off
Memcache_Proxy: get() does not use "_dc_cache"
Memcache_Proxy: __construct() does not use "MEMCACHE_HOST"
MC: the original extends nothing
Memcache_Proxy: set() has the operators and numbers "|| === . == 0 || > 1295999 1295999", and the original "|| === . == 0 || > 1295999 1295999 * 2"
Memcache_Proxy: set() has the operators and numbers "|| === . == 0 || > 1295999 1295999 * 1", and the original "|| === . == 0 || > 1295999 1295999 * 2"
Memcache_Proxy: _set() has the operators and numbers "-", and the original "+"
Memcache_Proxy: get() has the operators and numbers "!== && ! <", and the original "!== && ! >"

Fatal error: mcproxy cannot replace class Memcache_Proxy, which has been edited: get() is missing
the end of the file
