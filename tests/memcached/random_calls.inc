<?php

/** Makes the calls that $seed chooses on the servers at $ports, and returns each with its result and both its codes. */

mt_srand($seed);
$pick = static fn (mixed ...$choices) => $choices[mt_rand(0, count($choices) - 1)];
$isBinary = $seed % 2 === 1;
// php-memcached 3.2 refuses bytes past ASCII in text, where we follow 3.3.
$rare = static fn () => $isBinary ? $pick('ключ', 'Ann Lee', "tab\tand\r") : 'f';
$key = static fn () => $pick('a', 'b', 'c', 'd', 'e', '7', $rare(), 'user:' . mt_rand(0, 3));
$counter = static fn () => $pick('n', $isBinary ? 'm m' : 'm');
$anyKey = static fn () => mt_rand(0, 30) ? $key() : $pick('', "two\nlines", str_repeat('k', 251));
$keys = static fn () => array_values(array_unique(array_map($key, range(0, mt_rand(0, 5)))));
$value = static fn () => $pick(
    '',
    'text',
    '12',
    mt_rand(0, 99),
    -3,
    0.1,
    -1e100,
    true,
    false,
    null,
    ['list' => [1, 2]],
    str_repeat('long ', 2000),
);
$tidy = static function (mixed $result) use (&$tidy): mixed {
    if (!is_array($result)) {
        return $result;
    }
    if (isset($result['cas'])) {
        $result['cas'] = 'a token';
    }
    // Servers answer in any order.
    ksort($result, SORT_STRING);
    return array_map($tidy, $result);
};

$client = new Memcached();
$client->setOptions($pick(
    [],
    [Memcached::OPT_LIBKETAMA_COMPATIBLE => true],
    [Memcached::OPT_DISTRIBUTION => Memcached::DISTRIBUTION_CONSISTENT, Memcached::OPT_HASH => Memcached::HASH_CRC],
) + [
    Memcached::OPT_BINARY_PROTOCOL => $isBinary,
    Memcached::OPT_TCP_NODELAY => true,
    Memcached::OPT_PREFIX_KEY => $pick('', 'site:'),
    Memcached::OPT_HASH_WITH_PREFIX_KEY => $pick(true, false),
    Memcached::OPT_USER_FLAGS => $pick(-1, 5),
    Memcached::OPT_SERIALIZER => mt_rand(Memcached::SERIALIZER_PHP, Memcached::SERIALIZER_MSGPACK),
]);
$client->addServers(array_map(static fn (int $port) => ['127.0.0.1', $port, mt_rand(0, 3)], $ports));
$client->flush();

$token = static fn (string $key) => mt_rand(0, 2)
    ? $client->get($key, null, Memcached::GET_EXTENDED)['cas'] ?? PHP_INT_MAX >> 1
    : $pick(PHP_INT_MAX >> 1, $isBinary ? 0 : PHP_INT_MAX >> 2);
$fill = static function (Memcached $client, string $key, mixed &$value): bool {
    $value = "built $key";
    return $key !== 'a';
};
$calls = [
    'get' => static fn () => [$anyKey(), $pick(null, null, $fill), $pick(0, 0, Memcached::GET_EXTENDED)],
    'getMulti' => static fn () => [$keys(), mt_rand(0, 3)],
    'set' => static fn () => [$anyKey(), $value(), $pick(0, 100, time() + 100, McProxy\Tests\pastExpiry())],
    'setMulti' => static fn () => [array_map($value, array_flip($keys()))],
    'add' => static fn () => [$anyKey(), $value()],
    'replace' => static fn () => [$anyKey(), $value()],
    'cas' => static fn () => [$token($name = $key()), $name, $value()],
    'touch' => static fn () => [$anyKey(), $pick(100, 100, McProxy\Tests\pastExpiry())],
    'delete' => static fn () => [$anyKey(), $pick(0, 0, 0, 5)],
    'deleteMulti' => static fn () => [$keys()],
    'increment' => static fn () => [$counter(), mt_rand(0, 9), ...($isBinary ? $pick([], [5], [5, -1]) : [])],
    'decrement' => static fn () => [$counter(), mt_rand(0, 9)],
    'getServerByKey' => static fn () => [$key()],
    'getDelayed' => static fn () => [[$key()], $pick(true, false)],
];
$log = [];
$call = static function (string $method, array $arguments) use ($client, $tidy, &$log): void {
    $result = $tidy(@$client->$method(...$arguments));
    $key = current(array_filter($arguments, is_string(...)));
    $codes = [$client->getResultCode(), $client->getLastErrorCode()];
    $log[] = [$method, $key, json_encode($result, JSON_PRESERVE_ZERO_FRACTION), ...$codes];
};
for ($i = 0; $i < 300; $i++) {
    $method = $pick(...array_keys($calls));
    $arguments = $calls[$method]();
    if ($method !== 'getServerByKey' && mt_rand(0, 4) === 0) {
        array_splice($arguments, $method === 'cas' ? 1 : 0, 0, [$pick('x', 'y')]);
        // php-memcached stores a callback's value by the key's own name, where getByKey() will not find it.
        $arguments = array_map(static fn (mixed $argument) => $argument === $fill ? null : $argument, $arguments);
        $method .= 'ByKey';
    }
    $call($method, $arguments);
    if (str_starts_with($method, 'getDelayed')) {
        $call('getServerByKey', [$key()]);
        $call($pick('fetch', 'fetchAll'), []);
        $client->fetchAll();
    }
    if (mt_rand(0, 20) === 0) {
        $call('set', ['n', $pick(10, '20', 'word')]);
        $client->setOption(Memcached::OPT_COMPRESSION, false);
        $call($pick('append', 'prepend'), [$pick('n', 'm'), '1']);
        $call('get', ['n']);
        $client->setOption(Memcached::OPT_COMPRESSION, true);
    }
}
// It refers to itself, which the leak check would report.
$tidy = null;
return $log;
