--TEST--
memcachedb: a subclass may override each of the userland class's methods, with the signature that it had there
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

require __DIR__ . '/../support/bootstrap.inc';

class Store extends memcachedb
{
    public function __construct()
    {
        parent::__construct();
        parent::memcachedb();
    }

    public function set($key, $value = null, $flag = 0, $expire = 0, $cas = 0): bool
    {
        return parent::set("s:$key", $value, $flag, $expire);
    }

    public function clear($start = 0, $end = 0)
    {
        return parent::clear($start, $end)['complete'];
    }

    public function get_cache($key, $expire = 0)
    {
        return strtoupper(parent::get_cache($key, $expire));
    }

    public function set_cache($key, $value, $flag = 0, $expire = 0)
    {
        return parent::set_cache($key, "$value!", $flag, $expire);
    }

    public function mykey($mykey, $i)
    {
        return parent::mykey($mykey, "#$i");
    }

    public function last_timeid_key()
    {
        return 'swept';
    }
}

$server = MemcacheDbServer::start();
$db = new Store();
$db->addServer($server->host, $server->port);

var_dump($db->set('a', 'one', 0, 3600), $db->set_cache('b', 'two'), $db->get_cache('b'), $db->clear(time() - 5));
var_dump($db->get_cache('b', ''), $db->get_cache('b', INF), $db->clear(time() - 5, ''));
echo implode(' ', preg_grep('/^db_due_/', $server->keys(), PREG_GREP_INVERT)), "\n";
?>
--EXPECTF--
bool(true)
bool(true)
string(4) "TWO!"
bool(true)
string(4) "TWO!"
string(4) "TWO!"
bool(true)
WWW_FILE_b WWW_TIME_b db_%d db_%d_#1 s:a swept
