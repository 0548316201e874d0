<?php

/** What the tests of managed services share. */

declare(strict_types=1);

namespace McProxy\Tests;

use McProxy\Cache;

require __DIR__ . '/../faults/faults.inc';

/** In a worker: a write, a read and a batch through each class, with nothing given but the address. */
function useEveryClass(string $address): array
{
    ini_set('mcproxy.servers', $address);
    $colon = strrpos($address, ':');
    $clients = ['MC' => new \MC(), 'Cache' => new Cache($address)];
    foreach (['Memcache' => new \Memcache(), 'Memcached' => new \McProxy\Memcached()] as $name => $client) {
        $client->addServer(substr($address, 0, $colon), (int) substr($address, $colon + 1));
        $clients[$name] = $client;
    }
    $large = random_bytes(300000);
    $works = [];
    foreach ($clients as $name => $client) {
        $keys = ["$name:small", "$name:none", "$name:large"];
        $works[$name] = $client->set($keys[0], [1]) && $client->set($keys[2], $large) && $client->get($keys[0]) === [1]
            && array_values($name === 'Memcache' ? $client->get($keys) : $client->getMulti($keys)) === [[1], $large];
    }
    return $works;
}

/** Shows which classes and session handlers work on an address, under these settings. */
function showEveryUse(string $label, string $address, array $ini = []): void
{
    $works = (new Worker(new Php(ini: $ini)))->run(
        'require $helpers; return McProxy\Tests\useEveryClass($address);',
        ['helpers' => __FILE__, 'address' => $address],
    );
    foreach (SessionNode::HANDLERS as $handler) {
        $worker = new Worker(SessionNode::ours($handler, [], $ini + ['session.save_path' => $address]));
        $visit = SessionNode::START . '$count = @++$_SESSION["count"]; session_write_close(); return $count;';
        $session = ['session' => bin2hex(random_bytes(13))];
        $works["$handler sessions"] = [$worker->run($visit, $session), $worker->run($visit, $session)] === [1, 2];
    }
    echo "$label: ", implode(', ', array_keys(array_filter($works))) ?: 'nothing', "\n";
}
