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
        return self::$_proxy = is_null(self::$_proxy) || self::$_proxy->closed ? new Memcache_Proxy() : self::$_proxy;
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
        $item = parent::get($name);
        if ($item !== false && is_array($item)) {
            $value = !isset($item['_dc_cache']) ? null : $item['_dc_cache'];
            return time() > $item['_dc_life_end'] ? false : $value;
        }
        return false;
    }

    public function set($name, $value, $flag, $seconds)
    {
        if (is_int($value) || $value === false) {
            parent::delete($name . '_increment');
        }
        $life = ($seconds == 0 || $seconds > 1295999 ? 1295999 : $seconds) * 2;
        return $this->_set($name, $value, $flag, $life);
    }

    private function _set($name, $value, $flag, $life)
    {
        $item = ['_dc_cache' => $value, '_dc_life_end' => time() + $life, '_dc_cache_time' => $life];
        return parent::set($name, $item, $flag, $life);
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
