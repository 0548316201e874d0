--TEST--
memcachedb: its properties are read at each call, and a subclass may name the index
--FILE--
<?php
use McProxy\Tests\{Memcached, MemcacheDbServer};

use function McProxy\Tests\{awaitFiled, describe, openDb};

use const McProxy\Tests\PAST;

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
echo json_encode($db), "\n", $db->mykey('db_5', 7), ' ', $db->last_timeid_key(), "\n";

[$db->prefix, $db->last_timeid_key, $db->cache_prefix, $db->cache_time_prefix] = ['x_', 'mark', 'F_', 'W_'];
$db->set_cache('page', 'text', 0, PAST);
echo implode(' ', preg_grep('/\d/', $server->keys(), PREG_GREP_INVERT)), "\n";

class Named extends memcachedb
{
    public $prefix = 'y_';
    public $entry = 'entry';

    public function __construct()
    {
        parent::memcachedb();
    }

    public function mykey($mykey, $i)
    {
        return $this->entry ? "$mykey.$this->entry$i" : ($this->entry ?? throw new LogicException('thrown'));
    }

    public function last_timeid_key()
    {
        return 'swept';
    }
}
$named = openDb($server, new Named());
$named->set('k', 1, 0, PAST);
echo implode(' ', preg_replace('/\d{10}/', 'T', preg_grep('/^(y_|swept)/', $server->keys()))), "\n";
awaitFiled($server);

foreach ([null, ''] as $named->entry) {
    foreach ([fn () => $named->set('other', 1, 0, 1000), $named->clear(...)] as $call) {
        try {
            $call();
        } catch (Throwable $thrown) {
            echo $thrown->getMessage(), ', with ', count(preg_grep('/lock|other/', $server->keys())), " keys left over\n";
        }
    }
}
$named->entry = 'entry';
echo describe($named->clear()), '; ', describe($db->clear()), "\n";

echo "-- On a server that expires keys itself\n";
$memcached = Memcached::start();
$plain = openDb($memcached);
$plain->is_memcachedb = false;
$plain->set('k', 1, 0, 100);
$plain->get('k', $flags, $cas);
echo json_encode([$memcached->client()->keys(), $memcached->client()->inspect('k')->ttl > 0, $plain->cas('k', 2, 0, 0, $cas), $plain->flush()]), "\n";
?>
--EXPECT--
{"debug":false,"is_memcachedb":true,"mini_clear_time":86400,"clear_budget":0,"prefix":"db_","last_timeid_key":"last_timeid","cache_expire":900,"cache_prefix":"WWW_FILE_","cache_time_prefix":"WWW_TIME_"}
db_5_7 db_last_timeid
F_page W_page x_due_F_page x_due_W_page x_mark
swept y_T y_T.entry1 y_due_k
thrown, with 0 keys left over
thrown, with 0 keys left over
memcachedb::mykey() must return a non-empty string, with 0 keys left over
memcachedb::mykey() must return a non-empty string, with 0 keys left over
deleted 1, kept 0, complete; deleted 2, kept 0, complete
-- On a server that expires keys itself
[["k"],true,true,true]
