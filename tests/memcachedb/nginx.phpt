--TEST--
memcachedb: examples/nginx serves a 100 KB page under a URI with a space and UTF-8, until it is swept
--FILE--
<?php
use McProxy\Tests\{ErrorLog, MemcacheDbServer, Nginx, Php, Sandbox};

use function McProxy\Tests\awaitFiled;

require __DIR__ . '/helpers.inc';

const EXAMPLE = __DIR__ . '/../../examples/nginx';

ErrorLog::capture();
$server = MemcacheDbServer::start();
putenv("MEMCACHEDB={$server->address()}");
$nginx = Nginx::start(str_replace('127.0.0.1:21201', $server->address(), file_get_contents(EXAMPLE . '/site.conf')));

$page = str_repeat("<p>Grüße, 世界</p>\n", 4500);
$run = fn (string $script, string ...$arguments) => (new Php())->run(EXAMPLE . "/$script", ...$arguments);
$get = function (string $uri) use ($nginx, $page): void {
    $response = $nginx->get('/' . rawurlencode($uri));
    echo "/$uri: $response->status", $response->body === $page ? ", {$response->headers['content-type']}, " . strlen($page) . ' bytes' : '', "\n";
};

echo $run('write-page.php', '/café 100%', Sandbox::file('page', $page), '1');
echo $run('write-page.php', '/lasting', Sandbox::file('page', $page), '1000');
$get('café 100%');
$get('db_last_timeid');

awaitFiled($server);
echo $run('sweep.php');
$get('café 100%');
$get('lasting');

echo "-- With the server gone\n";
putenv('MEMCACHEDB=127.0.0.1:' . Sandbox::port());
echo strtok($run('sweep.php'), ':'), "\n", strtok($run('write-page.php', '/a', __FILE__, '1'), ':'), "\n";
?>
--EXPECT--
/café 100%: 200, text/html; charset=utf-8, 103500 bytes
/db_last_timeid: 404
Deleted 1, kept 0
/café 100%: 404
/lasting: 200, text/html; charset=utf-8, 103500 bytes
-- With the server gone
The sweep stopped
/a was not stored
