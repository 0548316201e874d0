--TEST--
A request that dies in a call leaves the next one a clean connection, and no lease or state
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached, Php};

use function McProxy\Tests\{keyOn, patience};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$other = Memcached::start();
$server->use($other);
$pool = new Memcache_Proxy();
$keyOn = fn (Memcached $on, string $name) => current(array_filter(
    array_map(fn (int $number) => "$name$number", range(1, 200)),
    fn (string $key) => $pool->findServer($key) === $on->address(),
));
[$a, $b, $c] = [$keyOn($server, 'a'), $keyOn($other, 'b'), $keyOn($other, 'c')];
$bulky = array_map(fn (int $number) => $keyOn($server, "bulky$number:"), range(1, 100));
array_map(fn (string $key) => $server->client()->plant($key, str_repeat('x', 200000), 3600), $bulky);
$tooMuch = 'MC::getMulti(' . var_export([...$bulky, $a, $b], true) . ')';
array_map(fn (string $key) => MC::set($key, "value of $key[0]"), [$a, $b, $c]);

$fpm = Fpm::start(php: new Php(ini: ['memory_limit' => '8M', 'mcproxy.timeout' => patience() . 's', 'mcproxy.lease' => 600, 'mcproxy.wait' => 0.1]));
$fpm->page('next.php', <<<PHP
    \$before = [MC::lastError(), array_sum(MC::stats()['request'])];
    \$values = [MC::get('$c'), MC::get('$a'), MC::remember('cold', 60, fn () => 'built'), MC::get('cold')];
    echo getmypid(), ' ', json_encode([\$before, \$values, MC::stats()['request']['waits'], MC::lastError()]);
    MC::delete('cold');
    PHP);

class Fatal
{
}
MC::set('fatal', new Fatal());

$deaths = [
    'memory limit in mid-reply' => "$tooMuch;",
    'the same in a builder' => "MC::remember('cold', 60, fn () => $tooMuch);",
    'memory limit in a builder' => 'MC::remember("cold", 60, function () { for ($all = [];;) $all[] = str_repeat("x", 2000); });',
    'time limit in a builder' => 'set_time_limit(1); MC::remember("cold", 60, function () { for (;;); });',
    'fatal error in a builder' => 'MC::remember("cold", 60, fn () => eval("class MC2 extends Closure {}"));',
    'fatal error in __wakeup' => 'class Fatal { function __wakeup() { eval("class MC2 extends Closure {}"); } }
        MC::rememberMulti(["cold", "fatal"], 60, fn () => []);',
    'exit in a fiber' => '(new Fiber(fn () => MC::remember("cold", 60, fn () => exit("Left"))))->start();',
];
$worker = (int) $fpm->get('/next.php')->body;
foreach ($deaths as $name => $code) {
    $last = $fpm->page('die.php', $code)->get('/die.php')->body;
    preg_match('/Allowed memory|Maximum execution|final class|Left/', $last, $cause);
    [$pid, $next] = explode(' ', $fpm->get('/next.php')->body, 2);
    echo "$name ($cause[0]), ", $pid == $worker ? 'same' : 'new', " worker:\n  $next\n";
}
?>
--EXPECT--
memory limit in mid-reply (Allowed memory), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
the same in a builder (Allowed memory), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
memory limit in a builder (Allowed memory), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
time limit in a builder (Maximum execution), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
fatal error in a builder (final class), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
fatal error in __wakeup (final class), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
exit in a fiber (Left), same worker:
  [[null,0],["value of c","value of a","built","built"],0,null]
