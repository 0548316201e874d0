--TEST--
memcachedb: a site's own class file gives way to the native class, unless it was edited
--FILE--
<?php
use McProxy\Tests\{MemcacheDbServer, Php, Sandbox};

use function McProxy\Tests\listKeys;

require __DIR__ . '/helpers.inc';

const SOURCE = <<<'PHP'
    <?php
    class memcachedb extends Memcache
    {
        var $prefix = 'db_';

        function memcachedb()
        {
        }
    }
    echo "The rest of the file runs\n";
    PHP;

const SITE = <<<'PHP'
    require $argv[1];
    $db = new memcachedb();
    $db->connect('127.0.0.1', (int) $argv[2]);
    echo (new ReflectionClass($db))->getExtensionName(), ' ', json_encode($db->set('k', 1, 0, 1000)), "\n";
    PHP;

$server = MemcacheDbServer::start();
$run = fn (string $source) => (new Php())->run(SITE, Sandbox::file('memcachedb.php', $source), (string) $server->port);

echo $run(SOURCE), listKeys($server), "\n";
echo strstr(trim($run(str_replace('db_', 'shop_', SOURCE))), '. ', true), "\n";
?>
--EXPECT--
The rest of the file runs
mcproxy true
db_T db_T_1 db_due_k db_last_timeid k
Fatal error: mcproxy cannot replace class memcachedb, which has been edited: "shop_" is not in the original
