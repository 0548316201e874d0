<?php

declare(strict_types=1);

namespace McProxy\Bench;

use Symfony\Component\Cache\Adapter\MemcachedAdapter;
use Symfony\Contracts\Cache\ItemInterface;

/** The ways to cache a value that are compared under trouble, each with its defaults. */
enum Way: string
{
    case Plain = 'plain';
    case Symfony = 'Symfony';
    case McProxy = 'mcproxy';

    public function fetch(Trouble $trouble, \Closure $build): array
    {
        [$key, $timeout] = [Trouble::KEY, $trouble->timeout];

        if ($this === self::Plain) {
            if (($value = memcached()->get($key)) === false) {
                memcached()->set($key, $value = $build(), $timeout);
            }
            return $value;
        }
        if ($this === self::Symfony) {
            require_once 'Symfony/Component/Cache/autoload.php';
            $cache = new MemcachedAdapter(memcached());
            return $cache->get($key, static function (ItemInterface $item) use ($timeout, $build): array {
                $item->expiresAfter($timeout);
                return $build();
            });
        }
        if ($trouble->remember) {
            return \MC::remember($key, $timeout, $build);
        }
        if (($value = \MC::get($key)) === false) {
            \MC::set($key, $value = $build(), false, $timeout);
        }
        return $value;
    }
}
