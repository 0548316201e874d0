--TEST--
With skip_broken_objects, an object whose class is gone or will not wake is a miss, and is rebuilt
--FILE--
<?php

use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
(new Worker())->run(<<<'PHP'
    class Gone {}
    class Sleepy {}
    class Late {}
    class Unloadable {}
    class CalledFor {}
    $cache = new McProxy\Cache();
    $cache->setMulti([
        'gone' => new Gone(),
        'nested' => ['a' => [new ArrayObject([new Gone()])]],
        'throws' => new Sleepy(),
        'its autoloader throws' => new Unloadable(),
        'autoloaded' => new Late(),
        'in a string' => [serialize(new Gone())],
        'barred' => new Gone(),
        'by the callback' => new CalledFor(),
    ]);
    MC::set('gone', new Gone());
    PHP);

class Sleepy
{
    public function __wakeup()
    {
        throw new LogicException('Not now');
    }
}
spl_autoload_register(fn (string $class) => match ($class) {
    'Late' => eval('class Late {}'),
    'Unloadable' => throw new LogicException('No such file'),
    default => null,
});

show('by default', get_debug_type((new McProxy\Cache())->get('gone')));
$cache = new McProxy\Cache(options: ['skip_broken_objects' => true]);
foreach (['gone', 'nested', 'throws', 'its autoloader throws', 'autoloaded', 'in a string'] as $key) {
    $found = get_debug_type($cache->get($key));
    $cause = strstr((string) $cache->lastError(), ' it');
    show($key, $found, $cause, count($cache->getMulti([$key])), $cache->remember($key, 60, fn () => 'new') === 'new');
}
@eval('class Opaque implements Serializable
{
    public function serialize() { return "O:4:\\"Gone\\":0:{}"; }
    public function unserialize($data) {}
}');
show('in bytes of its own', $cache->set('opaque', new Opaque()), get_debug_type($cache->get('opaque')));
$strict = new McProxy\Cache(options: ['skip_broken_objects' => 'On', 'allowed_classes' => 'none']);
show('not allowed', get_debug_type($strict->get('barred')));
function load(string $class): void
{
    $class === 'CalledFor' && eval('class CalledFor {}');
}
ini_set('unserialize_callback_func', 'load');
show('by the callback', get_debug_type($cache->get('by the callback')), $cache->get('barred'));
ini_set('mcproxy.skip_broken_objects', '1');
show('MC', MC::get('gone'), MC::remember('gone', 60, fn () => 'new'));
?>
--EXPECT--
by default: "__PHP_Incomplete_Class"
gone: "null" " its class Gone does not exist" 0 true
nested: "null" " its class Gone does not exist" 0 true
throws: "null" " it cannot be unserialized (Not now)" 0 true
its autoloader throws: "null" " it cannot be unserialized (No such file)" 0 true
autoloaded: "Late" false 1 false
in a string: "array" false 1 false
in bytes of its own: true "Opaque"
not allowed: "__PHP_Incomplete_Class"
by the callback: "CalledFor" null
MC: false "new"
