--TEST--
An autoloader that runs during a read is not silenced, and may save and restore the error level and handler
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$envelope = 'a:3:{s:9:"_dc_cache";%ss:12:"_dc_life_end";i:' . time() + 600 . ';s:14:"_dc_cache_time";i:600;}';
$client->set('sound', sprintf($envelope, 'O:5:"First":0:{}'), 1);
$client->set('damaged', sprintf($envelope, 'a:2:{i:0;O:6:"Second":0:{}i:1;E:1:"?";}'), 1);

// The autoloader below would declare an MC of its own.
class_exists('MC');
set_error_handler(fn (int $level, string $message) => print("handler: $message\n"));
spl_autoload_register(function (string $class) {
    error_reporting(error_reporting(0));
    echo $inAutoloader;
    eval("class $class {}");
    set_error_handler(fn () => true);
    restore_error_handler();
});

echo get_class(MC::get('sound')), "\n";
var_dump(MC::get('damaged'), (int) ini_get('error_reporting') === E_ALL, error_reporting() === E_ALL);
echo $afterwards;
?>
--EXPECT--
handler: Undefined variable $inAutoloader
First
handler: Undefined variable $inAutoloader
bool(false)
bool(true)
bool(true)
handler: Undefined variable $afterwards
