--TEST--
A proxy outlives its clones, keeps its own error, and serves destructors at the end of the request
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();

$proxy = new Memcache_Proxy();
$proxy->set('k', 'value');
$clone = clone $proxy;
show('a clone', $clone->get('k'));
unset($clone);
show('after it is destroyed', $proxy->get('k'), $proxy->closed);

$proxy->increment('k');
show('errors are apart', MC::get('k'), MC::lastError(), $proxy->lastError() !== null);

show('close', $proxy->close(), $proxy->closed, $proxy->get('k'), $proxy->lastError(), MC::get('k'));
show('connect again', $proxy->connect($server->host, $server->port), $proxy->get('k'));

$proxy->__construct();
show('constructed again', count($proxy->getExtendedStats()), $proxy->get('k'));

echo (new Php())->run(<<<'PHP'
    // Held by two variables, it lasts until the end, when destructors run in the order of creation.
    $proxy = new Memcache_Proxy();
    $late = $again = new class ($proxy) {
        public function __construct(private Memcache_Proxy $proxy)
        {
        }

        public function __destruct()
        {
            echo 'at the end: ', json_encode([$this->proxy->closed, $this->proxy->get('k'), MC::get('k')]), "\n";
        }
    };
    PHP);
?>
--EXPECT--
a clone: "value"
after it is destroyed: "value" false
errors are apart: "value" null true
close: true false false "No servers were added" "value"
connect again: true "value"
constructed again: 1 "value"
at the end: [true,"value","value"]
