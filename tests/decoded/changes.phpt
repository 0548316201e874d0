--TEST--
A decoded copy heeds every change of the item, of a setting or of a class, and memory stays flat
--FILE--
<?php

use McProxy\Cache;
use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

final class Fussy
{
    public static bool $refuses = false;
    public string $text = 'long enough to be worth a copy, which takes 64 bytes';

    public function __wakeup(): void
    {
        self::$refuses && throw new LogicException('refused');
    }

    public function __destruct()
    {
        self::$refuses && print("destructed\n");
    }
}

Memcached::start()->use();
$hits = static fn () => Cache::stats()['request']['decoded_hits'];
$warm = static function (Plain $cache, string $key, mixed $value) use ($hits): bool {
    $cache->set($key, $value);
    $before = $hits();
    array_map(static fn () => $cache->get($key), range(1, 6));
    return $hits() > $before;
};
$with = static function (string $setting, string $value, callable $work): mixed {
    ini_set($setting, $value);
    $result = $work();
    ini_restore($setting);
    return $result;
};

foreach (Plain::CLASSES as $class) {
    $cache = new Plain($class);
    $text = implode(' and ', range(1, 7000));
    $seen = [$warm($cache, "text$class", [$text])];
    $text[30000] = '!';
    $cache->set("text$class", [$text]);
    $seen[] = $cache->get("text$class") === [$text];

    $seen[] = $warm($cache, "deep$class", [[[[$text]]]]);
    $seen[] = $with('unserialize_max_depth', '3', fn () => @$cache->get("deep$class"));
    $seen[] = $with('mcproxy.max_value_size', '10K', fn () => @(new Plain($class))->get("deep$class"));

    $seen[] = $warm($cache, "object$class", new Fussy());
    $seen[] = $with('mcproxy.allowed_classes', 'Other', fn () => (new Plain($class))->get("object$class")::class);
    $warm($cache, "fussy$class", new Fussy());
    Fussy::$refuses = true;
    try {
        $cache->get("fussy$class");
    } catch (LogicException $error) {
        $seen[] = $error->getMessage();
    }
    unset($error);
    Fussy::$refuses = false;
    $seen[] = $with('mcproxy.decoded_size', '0', fn () => $warm($cache, "off$class", [$text]));
    show($class, ...$seen);
}

$cache = new Plain('Memcached');
$rows = static fn (int $round) => array_map(static fn (int $id) => ['id' => $id, 'name' => "row $round"], range(1, 50));
$before = $hits();
foreach (range(1, 100) as $round) {
    $cache->set('changing', $rows($round));
    array_map(static fn () => $cache->get('changing'), range(1, 3));
}
show('a value that changes after every third read is seldom copied', $hits() - $before < 5);

foreach ([2, 8, 32, 128, 100, 100, 100] as $round => $reads) {
    $before = $hits();
    $cache->set('settling', $rows($round));
    array_map(static fn () => $cache->get('settling'), range(1, $reads));
}
show('a key whose copies were wasted gets one again when it settles', $hits() > $before);

ini_set('mcproxy.decoded_size', '1M');
foreach (range(1, 400) as $round) {
    $copied[$round % 2] = $warm($cache, "rows$round", $rows($round));
    $memory[$round > 150] = memory_get_usage();
}
show('new keys take the place of old ones', $copied, $memory[true] - $memory[false] < 300_000);
?>
--EXPECT--
Memcache: true true true false false true "__PHP_Incomplete_Class" "refused" false
Memcached: true true true false false true "__PHP_Incomplete_Class" "refused" false
MC: true true true false false true "__PHP_Incomplete_Class" "refused" false
Cache: true true true false false true "__PHP_Incomplete_Class" "refused" false
a value that changes after every third read is seldom copied: true
a key whose copies were wasted gets one again when it settles: true
new keys take the place of old ones: {"1":true,"0":true} true
