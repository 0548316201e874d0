--TEST--
Items of each adapter, as a release stored them, must always be read
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
McProxy\Tests\Skip::unless('symfony');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Adapter\{Pool, SimpleCache, Symfony\Adapter};
use McProxy\Tests\{Laravel, Memcached};
use Symfony\Component\Cache\Marshaller\{DefaultMarshaller, TagAwareMarshaller};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';
require __DIR__ . '/autoload.inc';

// By name, the flags and the URL-encoded bytes. Servers outlive deploys, so these may be added to but never changed.
const ITEMS = [
    'mcp1:#897d908cb0c2fce6a9bba7342737f599c1ad36640563b14dc021902c56a7069e:=marshalled' => [0,
        '%01%07%00%00%00%00%E8vH7B%84%E1%19%F6%3D%DD6B%00%00%00%E8vH7B%FA%2A%C9%5C%1D%CEZ4%00%00%00%00%00a%3A'
        . '6%3A%7Bi%3A0%3Bs%3A14%3A%22a%3A1%3A%7Bi%3A0%3Bi%3A2%3B%7D%22%3Bi%3A1%3Ba%3A0%3A%7B%7Di%3A2%3Bb%3A0%3'
        . 'Bi%3A3%3BE%3A39%3A%22McProxy%5CAdapter%5CSymfony%5CForm%3AMarshalled%22%3Bi%3A4%3Bs%3A16%3A%220dd859'
        . 'd0209160f1%22%3Bi%3A5%3Bi%3A0%3B%7D'],
    'mcp1:#897d908cb0c2fce6a9bba7342737f599c1ad36640563b14dc021902c56a7069e:=plain' => [0,
        '%01%07%00%00%00%00%E8vH7B%B8%E1%19%F6%3D%DD6B%00%00%00%E8vH7B%FA%2A%C9%5C%1D%CEZ4%15%00%00%00%04%3Dr'
        . 'edzM%C6%5C%1D%CEZ4%00%00%00%00%00%00%00%00%00a%3A3%3A%7Bi%3A0%3Ba%3A1%3A%7Bi%3A0%3Bi%3A1%3B%7Di%3A1%'
        . '3Ba%3A1%3A%7Bs%3A4%3A%22tags%22%3Ba%3A1%3A%7Bs%3A3%3A%22red%22%3Bs%3A3%3A%22red%22%3B%7D%7Di%3A2%3Bb'
        . '%3A0%3B%7D'],
    'mcp1:#897d908cb0c2fce6a9bba7342737f599c1ad36640563b14dc021902c56a7069e:n' => [0, '3772554263382272762'],
    'mcp1:#897d908cb0c2fce6a9bba7342737f599c1ad36640563b14dc021902c56a7069e:t=red' => [0, '3772554263382084986'],
    'mcp1:#9316fdd9bc7d069defb3cefeb158167f9e628e1102ffdf0f4d62eef9fa678794:l345ace1d5cb0b0c9=:job' => [1774718260, 'ann'],
    'mcp1:#9316fdd9bc7d069defb3cefeb158167f9e628e1102ffdf0f4d62eef9fa678794:n' => [0, '3772554263380668617'],
    'mcp1:=psr:=pool' => [0,
        '%01%07%00%00%00%00%E8vH7BN%E1%19%F6%3D%DD6B%00%00%00%E8vH7B%C6%1D%F4%5C%1D%CEZ4%00%00%00%00%00a%3A1%'
        . '3A%7Bi%3A0%3Bi%3A4%3B%7D'],
    'mcp1:=psr:=simple' => [0,
        '%01%07%00%00%00%00%E8vH7B%5D%E1%19%F6%3D%DD6B%00%00%00%E8vH7B%C6%1D%F4%5C%1D%CEZ4%00%00%00%00%00a%3A'
        . '1%3A%7Bi%3A0%3Bi%3A3%3B%7D'],
    'mcp1:=psr:n' => [0, '3772554263385087430'],
    'mcp1:=shop:=:8609d6274d799583be9b3900afce4bd51b7f9b8c:k' => [0,
        '%01%07%00%00%00%00%E8vH7B%2B%E2%19%F6%3D%DD6B%00%00%00%E8vH7By%3E%7F%5C%1D%CEZ4%00%00%00%00%01tagged'],
    'mcp1:=shop:=:k' => [0,
        '%01%07%00%00%00%00%E8vH7B%5E%E2%19%F6%3D%DD6B%00%00%00%E8vH7By%3E%7F%5C%1D%CEZ4%00%00%00%00%00a%3A1%'
        . '3A%7Bs%3A1%3A%22a%22%3Bi%3A1%3B%7D'],
    'mcp1:=shop:=:n' => [0,
        '%01%07%00%00%00%00%E8vH7B%0E%E2%19%F6%3D%DD6B%00%00%00%E8vH7By%3E%7F%5C%1D%CEZ4%00%00%00%00%00i%3A41'
        . '%3B'],
    'mcp1:=shop:=:tag:red:key' => [0,
        '%01%07%00%00%00%00%E8vH7B%2C%E2%19%F6%3D%DD6B%00%00%00%E8vH7By%3E%7F%5C%1D%CEZ4%00%00%00%00%017df631'
        . '1ab4c2725aa899a64f'],
    'mcp1:=shop:n' => [0, '3772554263377428089'],
];

$server = Memcached::start()->use();
foreach (ITEMS as $name => [$flags, $bytes]) {
    $server->client()->set($name, rawurldecode($bytes), $flags);
}

$laravel = Laravel::boot(['main' => ['driver' => 'mcproxy']])['cache']->store();
show('Laravel', $laravel->get('k'), $laravel->tags('red')->get('k'), $laravel->increment('n'));
show('its lock', $laravel->lock('job')->get(), $laravel->restoreLock('job', 'ann')->release());

$symfony = new Adapter('app', marshaller: new TagAwareMarshaller(new DefaultMarshaller(false)));
show('Symfony', $symfony->getItem('plain')->get(), $symfony->getItem('marshalled')->get());
show('its tag', $symfony->invalidateTags(['red']), $symfony->hasItem('plain'));

$cache = new McProxy\Cache(namespace: 'psr');
show('PSR', (new SimpleCache($cache))->get('simple'), (new Pool($cache))->getItem('pool')->get());

// Release 1.1 stored Symfony's value and metadata, with no third element.
(new McProxy\Cache(namespace: 'symfony:app'))->set('short', [[5], []]);
show('a short record', iterator_to_array($symfony->getItems(['short']))['short']->get());
?>
--EXPECT--
Laravel: {"a":1} "tagged" 42
its lock: false true
Symfony: [1] [2]
its tag: true false
PSR: [3] [4]
a short record: [5]
