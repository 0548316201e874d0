--TEST--
Buffered writes share a round trip, land once at each flush point, and are repaired if they are missed
--FILE--
<?php

use McProxy\Memcached as Client;
use McProxy\Tests\{ErrorLog, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$server = Memcached::start();
$raw = $server->client();
$make = static function (int $option = Client::OPT_BUFFER_WRITES) use ($server): Client {
    $client = new Client();
    $client->addServer($server->host, $server->port);
    $client->setOption($option, true);
    $client->set('connected', 1);
    $client->flushBuffers();
    return $client;
};

$points = [
    'flushBuffers' => static fn (Client $client) => $client->flushBuffers(),
    'quit' => static fn (Client $client) => $client->quit(),
    'get' => static fn (Client $client) => $client->get('connected'),
    'add' => static fn (Client $client) => $client->add('connected', 1),
    'setOption' => static fn (Client $client) => $client->setOption(Client::OPT_BUFFER_WRITES, false),
    'endRequest' => static fn () => McProxy\Cache::endRequest(),
    'destruction' => static fn (?Client &$client) => $client = null,
];
foreach ($points as $name => $point) {
    $client = $make();
    $client->set($name, 'sent');
    $before = $raw->get($name);
    $point($client);
    show($name, $before, $raw->get($name)?->bytes);
}

$client = $make();
$sets = $raw->stats()['cmd_set'];
$trips = McProxy\Cache::stats()['request']['round_trips'];
array_map(static fn (int $number) => $client->set("key$number", $number), range(1, 20));
$client->flushBuffers();
show('20 sets', McProxy\Cache::stats()['request']['round_trips'] - $trips, $raw->stats()['cmd_set'] - $sets);

array_map(static fn (int $number) => $client->set("key$number", $number), range(1, 300));
show('a full buffer', $raw->get('key200')?->bytes, $raw->get('key300'));
$client->delete('key300');
show('in order', $client->get('key299'), $client->get('key300'));

$client->get('missed');
$client->set('missed', 'fill');
show('a fill', $client->getResultMessage(), $raw->get('missed')?->bytes);
$make(Client::OPT_NOREPLY)->set('quiet', 'sent');
show('no reply', $raw->get('quiet')?->bytes);

$start = '$client = new Memcached("id"); $client->addServer($argv[1], (int) $argv[2]); $client->get("connected");
    $client->setOption(Memcached::OPT_BUFFER_WRITES, true); $client->set($argv[3], "sent");';
foreach (['exit' => 'exit;', 'fatal' => 'str_repeat("x", 1 << 30);'] as $key => $end) {
    Php::providing(['memory_limit' => '32M'])->run($start . $end, $server->host, (string) $server->port, $key);
    show($key, $raw->get($key)?->bytes);
}

$client->set('key1', 'lost');
$missed = McProxy\Cache::stats()['request']['missed_writes'];
$server->stop();
show('out', $client->flushBuffers(), McProxy\Cache::stats()['request']['missed_writes'] - $missed);
show('then', $client->set('key1', 'lost'), $client->getResultMessage());
?>
--EXPECT--
flushBuffers: null "sent"
quit: null "sent"
get: null "sent"
add: null "sent"
setOption: null "sent"
endRequest: null "sent"
destruction: null "sent"
20 sets: 1 20
a full buffer: "200" null
in order: 299 false
a fill: "ACTION QUEUED" "fill"
no reply: "sent"
exit: "sent"
fatal: "sent"
out: false 1
then: false "CONNECTION FAILURE"
