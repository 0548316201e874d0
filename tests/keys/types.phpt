--TEST--
Empty keys are refused in silence, and other scalars and Stringables are cast
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();

foreach (['', '0', 0, 0.0, -0.0, null, false, []] as $key) {
    $answers = [MC::set($key, 1), MC::add($key, 1), MC::get($key), MC::increment($key), MC::decrement($key), MC::delete($key)];
    show(serialize($key), array_unique($answers, SORT_REGULAR) === [false]);
}
show('no key', MC::set(), MC::get(), MC::increment(), MC::delete(), MC::lastError(), $client->keys());

$stringable = new class {
    public function __toString(): string
    {
        return 'named';
    }
};
foreach ([42, -1, 1.5, true, '00', $stringable] as $key) {
    show((string) $key, MC::set($key, "at $key"), MC::get((string) $key));
}

try {
    MC::get(new stdClass());
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
s:0:"";: true
s:1:"0";: true
i:0;: true
d:0;: true
d:-0;: true
N;: true
b:0;: true
a:0:{}: true
no key: false false false false "The key is empty, or \"0\"" []
42: true "at 42"
-1: true "at -1"
1.5: true "at 1.5"
1: true "at 1"
00: true "at 00"
named: true "at named"
Object of class stdClass could not be converted to string
