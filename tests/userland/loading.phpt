--TEST--
However a site loads its class, an unedited one is replaced, an edited one stops the request, and an unrelated one runs
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('opcache');
?>
--FILE--
<?php
use McProxy\Tests\{Php, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

function outcome(string $code, string $file, array $extensions = ['mcproxy']): string
{
    $report = 'echo (new ReflectionClass("MC"))->isInternal() ? "native" : "own";';
    $page = Sandbox::file('page.php', "<?php const FILE = '$file'; $code $report");
    $output = (new Php($extensions, ['mcproxy.provides' => 'memcached']))->run($page);

    return preg_match('/edited: "(.*?)".*mcproxy.legacy_classes/', $output, $match) ? "stops at $match[1]" : $output;
}

$site = file_get_contents(__DIR__ . '/site.inc');
preg_match('/^class MC.*?^}/ms', $site, $mc);
$classes = [$mc[0], str_replace('->get($name)', '->get("shop:" . $name)', $mc[0]), 'class MC { const OWN = 1; }'];
$autoloader = 'spl_autoload_register(fn ($class) => $class === "MC" && require FILE);';
$ways = [
    'require' => ['require FILE;', '%s'],
    'an autoloader' => [$autoloader, '%s'],
    'a guard around require' => ['if (!class_exists("MC") && $argc) { require FILE; }', '%s'],
    'a guard without autoloading' => ['class_exists("MC", false) || require FILE;', '%s'],
    'a loader' => ['function load($class) { if (class_exists($class)) { return; } require FILE; } load("MC");', '%s'],
    'a guard around the class' => ['require FILE;', 'if (class_exists("MC") === false) { %s }'],
    'a function' => ['require FILE; declareIt();', 'function declareIt() { %s }'],
];
foreach ($ways as $way => [$code, $frame]) {
    $outcomes = fn (string ...$extensions) => implode(', ', array_map(
        fn ($class) => outcome($code, Sandbox::file('MC.php', '<?php ' . sprintf($frame, $class)), $extensions),
        $classes,
    ));
    $plain = $outcomes('mcproxy');
    $optimized = $outcomes('mcproxy', 'opcache');
    echo "$way: $plain", $optimized === $plain ? '' : "; with opcache: $optimized", "\n";
}

$proxy = Sandbox::file('Proxy.php', '<?php class Memcache_Proxy extends Memcache { const SHOP = 1; }');
$code = "spl_autoload_register(fn (\$class) => require \$class === 'MC' ? FILE : '$proxy');";
echo 'Memcache_Proxy in its own file: ', outcome($code, Sandbox::file('MC.php', "<?php $mc[0]")), "\n";

$gone = Sandbox::directory('classes') . '/MC.php';
foreach (['require FILE', 'include FILE', 'throw new Exception()', 'exit("no such class")'] as $failure) {
    echo "deleted, $failure: ", outcome("spl_autoload_register(fn () => $failure);", $gone), "\n";
}
echo 'only asking: ', outcome('if (class_exists("MC")) { echo "there, "; } if (!class_exists("memcachedb")) { exit; }', $gone), "\n";
echo 'a broken file: ', strtok(trim(outcome($autoloader, Sandbox::file('MC.php', '<?php class MC {'))), ':'), "\n";

// Preloading leaks PHP's own function table, with or without the extension.
putenv('MCPROXY_LEAKS=0');
$preloaded = fn (string $source, string $code) => (new Php(['mcproxy', 'opcache'], [
    'opcache.preload' => Sandbox::file('preload.php', "<?php $source"),
    'opcache.preload_user' => trim(shell_exec('id -un')),
]))->run($code);
echo 'preloaded: ', $preloaded($classes[2], 'echo MC::OWN;'), ', ';
echo $preloaded('class Child extends Memcache_Proxy {}', 'var_dump(new Child() instanceof Memcache_Proxy);');
?>
--EXPECT--
require: native, stops at shop:, own
an autoloader: native, stops at shop:, own
a guard around require: native, stops at shop:, own
a guard without autoloading: native, stops at shop:, own
a loader: native, stops at shop:, own
a guard around the class: native, stops at shop:, own
a function: native, stops at shop:, own
Memcache_Proxy in its own file: stops at SHOP
deleted, require FILE: native
deleted, include FILE: native
deleted, throw new Exception(): native
deleted, exit("no such class"): native
only asking: there, native
a broken file: Parse error
preloaded: 1, bool(true)
