--TEST--
Test support: a test that is killed leaves no server and no file
--FILE--
<?php
use McProxy\Tests\{Php, Worker};

use function McProxy\Tests\waitFor;

require __DIR__ . '/../support/bootstrap.inc';

$test = new Worker(new Php([]));
[$uri, $file] = $test->run('return [McProxy\Tests\Memcached::start()->uri(), McProxy\Tests\Sandbox::file("f")];');
$remains = fn () => [(bool) @stream_socket_client($uri), (bool) glob($file)];

echo json_encode($remains()), "\n";
$test->kill();
waitFor('the clean-up', fn () => !array_filter($remains()));
echo json_encode($remains()), "\n";
?>
--EXPECT--
[true,true]
[false,false]
