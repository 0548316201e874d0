<?php

/** A site's own class file, made of the words that the userland classes use. PHP 8 would reject it as it stands. */

// phpcs:disable PSR2.Methods.MethodDeclaration.Underscore, PSR2.Classes.PropertyDeclaration.Underscore

define('BEFORE_THE_CLASSES', 'kept');

class MC
{
    private static ?Memcache_Proxy $_proxy = null;

    public static function get($name = '')
    {
        return self::_proxy()->get($name);
    }

    /** Comments are not compared. */
    public static function set($name = '', $value = null, $flag = false, $timeout = 3600)
    {
        return self::_proxy()->set($name, $value, $flag, $timeout);
    }

    private static function _proxy(): Memcache_Proxy
    {
        return self::$_proxy ??= new Memcache_Proxy();
    }
}

#[AllowDynamicProperties]
class Memcache_Proxy extends \Memcache
{
    public $closed = false;

    public function __construct()
    {
        parent::connect(MEMCACHE_HOST, MEMCACHE_PORT);
    }

    public function get(string $name)
    {
        return parent::get($name)['_dc_cache'] ?? false;
    }

    public function set($name, $value, $flag, $seconds)
    {
        $life = 2 * ($seconds ?: 1295999);
        $stamp = ['_dc_life_end' => time() + $life, '_dc_cache_time' => $life];
        return parent::set($name, ['_dc_cache' => $value] + $stamp, $flag, $life);
    }
}

class memcachedb extends Memcache
{
    public $debug = false;
    public $prefix = 'db_';

    public function last_timeid_key()
    {
        return $this->prefix . 'last_timeid';
    }
}

class SiteCache extends MC
{
    public static function page(string $name): mixed
    {
        return parent::get("page:$name");
    }
}

return 'the end of the file';
