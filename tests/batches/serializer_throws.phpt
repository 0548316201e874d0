--TEST--
When a value cannot be serialized, those before it are stored and the other claims are released
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

class Unserializable
{
    public function __serialize(): array
    {
        throw new \DomainException('not this one');
    }
}

directAndProxied(function () {
    foreach ([2, 6] as $place) {
        $calls = [
            'set' => fn (array $values) => MC::set($values),
            'rememberMulti' => fn (array $values) => MC::rememberMulti(array_keys($values), 600, fn () => $values),
        ];
        foreach ($calls as $name => $call) {
            $keys = keys("$name$place", 10);
            try {
                $call(array_replace(values($keys), [$keys[$place] => new Unserializable()]));
            } catch (\DomainException $exception) {
                $before = values(array_slice($keys, 0, $place));
                show("$name, after $place values", $exception->getMessage(), MC::getMulti($keys) === $before);
            }
        }
        $worker = batchWorkers(1)->all[0];
        $built = $worker->run(REMEMBER, ['keys' => $keys])['built'];
        show('the next process builds', count($built), $worker->run('return MC::stats()["request"]["waits"];'));
    }
});
?>
--EXPECT--
direct
set, after 2 values: "not this one" true
rememberMulti, after 2 values: "not this one" true
the next process builds: 8 0
set, after 6 values: "not this one" true
rememberMulti, after 6 values: "not this one" true
the next process builds: 4 0
twemproxy
set, after 2 values: "not this one" true
rememberMulti, after 2 values: "not this one" true
the next process builds: 8 0
set, after 6 values: "not this one" true
rememberMulti, after 6 values: "not this one" true
the next process builds: 4 0
