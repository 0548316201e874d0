<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * Makes lines of code that call Memcache $m, MemcachePool $p and the functions at random, for three servers on $ports.
 * It leaves out the arguments for which the docs list a difference from pecl/memcache.
 */
final class RandomCalls
{
    /** Each has its method's name, and is also called as the function of that name, if there is one. */
    private const CALLS = [
        'set({key}, {value}, {flags}, {expiry})', 'set({key}, {value})', 'set({pairs})', 'set({counter}, {number})',
        'set({pairs}, null, {flags}, {expiry})', 'set({text}, {string})',
        'add({key}, {value}, {flags}, {expiry})', 'add({pairs})', 'add({counter}, {number})',
        'replace({key}, {value}, {flags})', 'replace({pairs})',
        'cas($k = {key}, {value}, 0, 0, $token($k))', 'cas($k = {key}, {value}, 0, 0, $token($k) + 1)',
        'append({text}, {string})', 'prepend({text}, {string})', 'append([{text} => {string}])',
        'get({any})', 'get({any}, $flags), $flags', 'get({anys})', 'get({anys}, $flags), $flags',
        'delete({any})', 'delete({anys})',
        'increment({counter})', 'increment({counter}, {step})', 'decrement({counter}, {step})', 'decrement({text})',
        'increment($present([{counter}, {counter}]), {step})', 'decrement($present([{counter}]))',
        'increment({counter}, {step}, 10)', 'decrement({counter}, 1, 10, 1000)',
        'findServer({any})', 'getServerStatus($host, $ports[0])', 'getVersion()', 'isset(getStats()["pid"])',
        'array_map(is_array(...), getExtendedStats())', 'setCompressThreshold({threshold})',
        'setFailureCallback(fn () => null)', 'setServerParams($host, $ports[0], 30, -1, true)',
    ];

    /** These come less often, since they undo what the others have built. */
    private const RARE = [
        'flush()',
        'memcache_debug(true)',
        '$m->close(), $fill($m = new $memcache())',
        'memcache_close($p), $fill($p = new $pool())',
        '($c = new $memcache())->connect($host, $ports[0]), $c->get({any})',
        '($c = new $memcache())->pconnect($host, $ports[2]), $c->get({any})',
        '($c = new $pool())->connect($host, $ports[0]), $c->get({any})',
        '($c = new $memcache())->addServer($host, $ports[2]), $c->set({key}, {value})',
        'memcache_add_server($c = memcache_connect($host, $ports[0]), $host, $ports[2]), $c->get({anys})',
        'memcache_get(memcache_pconnect($host, $ports[2]), {any})',
    ];

    private const CHOICES = [
        'key' => ["'a'", "'b'", "'c d'", '"e\\r\\n"', "'ключ'", "'7'", "'f'", "'g'", "'h'", "str_repeat('k', 260)"],
        'counter' => ["'n1'", "'n2'", "'n3'", "'n4'", "'n5'"],
        'text' => ["'t1'", "'t2'", "'t3'", "'t4'", "'t5'"],
        'any' => ['{key}', '{key}', '{counter}', '{text}'],
        'anys' => ['[{any}]', '[{key}, {counter}, {text}]', "['a', 'b', 'f', 'g', 'h', {counter}, {text}]"],
        'pairs' => ['[{key} => {value}]', "['a' => {value}, 'b' => {value}, 'f' => {value}, 'g' => 1, 'h' => 'x']"],
        'value' => [
            '{number}', '{string}', '-3', '1.5', 'true', 'false', 'null', '[1, "k" => [{string}]]',
            '(object) ["p" => {number}]', "str_repeat('long ', 100)", "str_repeat('longer ', 4000)",
        ],
        'string' => ["''", "'word'", '"two\\r\\nEND\\r\\n"', '"nul\\0"'],
        // No strings: whether memcached pads a count that has shrunk depends on timing, and a string would show it.
        'number' => ['0', '9', '41', '100'],
        'step' => ['0', '1', '95', '-2'],
        'flags' => ['0', '0', 'MEMCACHE_COMPRESSED', 'MEMCACHE_USER1', 'MEMCACHE_USER2 | MEMCACHE_COMPRESSED'],
        'expiry' => ['0', '0', '1000', 'time() + 1000', '\McProxy\Tests\pastExpiry()'],
        'threshold' => ['0', '400', '20000, 0.5'],
    ];

    /** @return list<string> every call in every form, and so many more, in an order that the seed decides */
    public static function lines(int $seed, int $more): array
    {
        mt_srand($seed);
        $common = array_merge(...array_map(self::forms(...), self::CALLS));
        $lines = [...$common, ...array_merge(...array_map(self::forms(...), self::RARE))];
        for ($i = 0; $i < $more; $i++) {
            $lines[] = self::pick($common);
        }
        shuffle($lines);
        return array_map(self::fill(...), $lines);
    }

    /** @return list<string> */
    private static function forms(string $call): array
    {
        if (!preg_match('/^(isset\(|array_map\(\S+ |)(?!memcache_)(\w+)\((.*)$/', $call, $parts)) {
            return [$call];
        }
        [, $before, $method, $rest] = $parts;
        $function = 'memcache_' . strtolower(preg_replace('/[A-Z]/', '_$0', $method));
        $forms = ["$before\$m->$method($rest", "$before\$p->$method($rest"];
        return $method === 'findServer' ? $forms : [...$forms, "$before$function(\$m, $rest"];
    }

    private static function fill(string $text): string
    {
        $choose = static fn (array $match): string => self::fill(self::pick(self::CHOICES[$match[1]]));
        return preg_replace_callback('/{(\w+)}/', $choose, $text);
    }

    private static function pick(array $choices): string
    {
        return $choices[mt_rand(0, count($choices) - 1)];
    }
}
