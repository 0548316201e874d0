--TEST--
Warnings from any user code that a read runs reach the handler, and PHP's complaints about the bytes do not
--INI--
unserialize_callback_func=loadLate
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$envelope = 'a:3:{s:9:"_dc_cache";%ss:12:"_dc_life_end";i:' . time() + 600 . ';s:14:"_dc_cache_time";i:600;}';
$plant = fn (string $key, string $payload) => $client->set($key, sprintf($envelope, $payload), 1);

@eval(<<<'PHP'
    class Custom implements Serializable
    {
        public function serialize() {}
        public function unserialize($data)
        {
            match ($data) {
                'warn' => $inUnserialize,
                'call' => hex2bin('1'),
                'hush' => @$hushed,
                'read' => [MC::get('damaged'), $afterInnerRead],
                'save' => [error_reporting(error_reporting(0)), print(error_reporting() === E_ALL ? '' : 'muted ')],
                'wait' => Fiber::suspend(),
            };
        }
    }
    PHP);

class Woken
{
    public function __wakeup(): void
    {
        echo $inWakeup;
    }
}

class Brief
{
    public function __destruct()
    {
        echo $inDestructor;
    }
}

function loadLate(string $class): void
{
    echo $inCallback;
}

$custom = fn (string $data) => "C:6:\"Custom\":4:{{$data}}";
$pair = fn (string $first, string $second) => "a:2:{i:0;{$first}i:1;$second}";
$damage = 'E:1:"?";';
$overflow = 'i:99999999999999999999;';
$plant('damaged', $damage);

set_error_handler(fn (int $level, string $message) => error_reporting() & $level ? print("[$message] ") : true);
$payloads = [
    'Serializable' => $custom('warn'),
    'a function that it calls' => $custom('call'),
    'under @' => $custom('hush'),
    'then damage' => $pair($custom('warn'), $damage),
    'after a complaint' => $pair($overflow, $custom('warn')),
    'the level after a complaint' => $pair($overflow, $custom('save')),
    'a read inside a read' => $pair($custom('read'), $damage),
    'unserialize_callback_func' => 'O:6:"Absent":0:{}',
    '__wakeup' => 'O:5:"Woken":0:{}',
    '__destruct' => 'a:2:{i:0;O:5:"Brief":0:{}i:0;N;}',
    'damage inside a class of PHP' => 'C:11:"ArrayObject":10:{x:E:1:"?";}',
];
foreach ($payloads as $name => $payload) {
    $plant('key', $payload);
    echo "$name: ";
    echo get_debug_type(MC::get('key') ?: null), "\n";
}

$plant('key', $pair($custom('wait'), $damage));
$fibers = [new Fiber(fn () => MC::get('key')), new Fiber(fn () => MC::get('key'))];
array_map(fn (Fiber $fiber) => $fiber->start(), $fibers);
echo $betweenFibers;
array_map(fn (Fiber $fiber) => $fiber->resume(), $fibers);
echo json_encode(array_map(fn (Fiber $fiber) => $fiber->getReturn(), $fibers)), "\n";

set_exception_handler(fn (Throwable $thrown) => print("thrown: {$thrown->getMessage()}\n"));
restore_error_handler();
$plant('key', $pair($custom('warn'), $damage));
var_dump(MC::get('key'));

set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));
MC::get('key');
?>
--EXPECTF--
Serializable: [Undefined variable $inUnserialize] Custom
a function that it calls: [hex2bin(): Hexadecimal input string must have an even length] Custom
under @: Custom
then damage: [Undefined variable $inUnserialize] null
after a complaint: [Undefined variable $inUnserialize] array
the level after a complaint: array
a read inside a read: [Undefined variable $afterInnerRead] null
unserialize_callback_func: [Undefined variable $inCallback] __PHP_Incomplete_Class
__wakeup: [Undefined variable $inWakeup] Woken
__destruct: [Undefined variable $inDestructor] array
damage inside a class of PHP: null
[Undefined variable $betweenFibers] [false,false]

Warning: Undefined variable $inUnserialize in %s on line %d
bool(false)
thrown: Undefined variable $inUnserialize
