<?php

declare(strict_types=1);

namespace McProxy\Tests;

use McProxy\Cache;

/** McProxy\Cache in its default namespace, and the compact format as docs/format.md describes it. */
final class CacheFront extends Front
{
    private const VERSION = 1;
    private const PREFIX = 'mcp1:=:';
    /** In the order of their bits. */
    private const FIELDS = [
        '_dc_life_end', '_dc_cache_time', '_dc_fresh_end', '_dc_stale_end', '_dc_cost',
        '_dc_lease', '_dc_lease_end', '_dc_lease_time', '_dc_outdated', '_dc_failures',
    ];
    private const SERIALIZED = 0;
    private const STRING = 1;

    public function make(): Cache
    {
        return new Cache();
    }

    public function makeFor(Server $server): Cache
    {
        return new Cache($server->address());
    }

    public function get(string $key): mixed
    {
        return $this->__call('get', [$key, false]);
    }

    public function name(string $key): string
    {
        return self::PREFIX . (preg_match(self::UNSENDABLE, $key) ? '#' . hash('sha256', $key) : "=$key");
    }

    /** Beside a value are its 'generation' and the bytes of its 'tags'. Whole numbers are integers. */
    public function read(Client $client, string $key): ?array
    {
        if (($bytes = $client->get($this->name($key))?->bytes) === null) {
            return null;
        }
        ['version' => $version, 'present' => $present] = unpack('Cversion/vpresent', $bytes);
        if ($version !== self::VERSION || $present >> count(self::FIELDS)) {
            throw new \RuntimeException("The item of $key has an unknown version or field");
        }
        $fields = [];
        $offset = 3;
        foreach (self::FIELDS as $bit => $name) {
            if ($present >> $bit & 1) {
                $number = unpack('e', $bytes, $offset)[1];
                $fields[$name] = floor($number) === $number && abs($number) <= PHP_INT_MAX ? (int) $number : $number;
                $offset += 8;
            }
        }
        return $offset === strlen($bytes) ? $fields : self::payload(substr($bytes, $offset)) + $fields;
    }

    /** A field of 0 is left out. */
    public function write(Client $client, string $key, array $fields, int $ttl = 0): void
    {
        if ($unknown = array_diff(array_keys($fields), self::FIELDS, ['_dc_cache', 'generation', 'tags'])) {
            throw new \LogicException('The compact format has no field ' . current($unknown));
        }
        $present = 0;
        $bytes = '';
        foreach (self::FIELDS as $bit => $name) {
            if (!empty($fields[$name])) {
                $present |= 1 << $bit;
                $bytes .= pack('e', $fields[$name]);
            }
        }
        if (array_key_exists('_dc_cache', $fields)) {
            ['_dc_cache' => $value, 'generation' => $generation, 'tags' => $tags] = $fields;
            $bytes .= pack('a8V', $generation, strlen($tags)) . $tags;
            $bytes .= is_string($value) ? chr(self::STRING) . $value : chr(self::SERIALIZED) . serialize($value);
        }
        $client->set($this->name($key), pack('Cv', self::VERSION, $present) . $bytes, ttl: $ttl);
    }

    public function plant(Client $client, string $key, mixed $value, int $timeout, int $age, array $fields): void
    {
        $written = time() - $age;
        $this->write($client, $key, $fields + [
            '_dc_cache' => $value,
            '_dc_life_end' => $written + 2 * $timeout,
            '_dc_cache_time' => 2 * $timeout,
            '_dc_fresh_end' => $written + $timeout,
            'generation' => self::generation($client),
            'tags' => '',
        ], 2 * $timeout);
    }

    private static function payload(string $bytes): array
    {
        ['generation' => $generation, 'length' => $length] = unpack('a8generation/Vlength', $bytes);
        $rest = substr($bytes, 12 + $length + 1);
        $value = match (ord($bytes[12 + $length])) {
            self::SERIALIZED => unserialize($rest),
            self::STRING => $rest,
        };
        return ['_dc_cache' => $value, 'generation' => $generation, 'tags' => substr($bytes, 12, $length)];
    }

    /** The bytes of the id in the namespace's marker, which is made if there is none. */
    private static function generation(Client $client): string
    {
        $marker = self::PREFIX . 'n';
        $client->request("add $marker 0 0 1\r\n7\r\n");
        return packUint64(explode(' ', $client->get($marker)->bytes)[0]);
    }
}
