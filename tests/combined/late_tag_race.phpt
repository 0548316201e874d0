--TEST--
A tag that is named late does not outlast an invalidation that had begun when the build did
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../cache/helpers.inc';

$real = Memcached::start();
$slow = FaultyServer::before($real)->use();
$writer = new Worker();
$real->use();
$cache = new McProxy\Cache();

foreach (['deleteTags', 'expireTags'] as $call) {
    $cache->remember("price $call", 600, fn () => 10, tags: ['p']);
    $epoch = fn () => $real->client()->get('mcp1:=:e')->bytes;
    $before = $epoch();
    $slow->on('/^incr/', Fault::late(0.5));
    $writer->begin("return (new McProxy\Cache())->$call(['p']);");
    waitFor('the step', fn () => $epoch() !== $before);

    $cache->remember("page $call", 600, function (McProxy\Build $build) use ($cache, $writer, $call) {
        $price = $cache->get("price $call");
        $writer->result();
        $build->tag('p');
        return $price;
    });
    show($call, $cache->get("page $call") === 10);
}
?>
--EXPECT--
deleteTags: false
expireTags: false
