--TEST--
Different users, logins, servers and prefixes never get each other's copies or outage values
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\{shimmed, show};

require __DIR__ . '/host.inc';

[$server, $other] = [Memcached::start()->use(), Memcached::start()];
$worker = shimmed(__DIR__ . '/identity_shim.c')(new Php(ini: ['mcproxy.local_ttl' => 600]));
$sites = [
    'usual' => [],
    'user' => ['user' => 4242],
    'login' => ['username' => 'shop', 'password' => 'one'],
    'password' => ['username' => 'shop', 'password' => 'two'],
    'server' => ['address' => $other->address()],
    'prefix' => ['prefix' => 'blog:'],
];
$visitAll = function (string $code, ?callable $before = null) use ($worker, $sites, $server) {
    $usual = ['user' => 4241, 'username' => '', 'password' => '', 'address' => $server->address(), 'prefix' => ''];
    foreach ($sites as $name => $site) {
        $before && $before($name);
        $answers[] = $worker->run('putenv("SHIM_USER=$user");
            ini_set("mcproxy.username", $username);
            ini_set("mcproxy.password", $password);
            ini_set("mcproxy.servers", $address);
            ini_set("memcache.prefix_static_key", $prefix);
            $proxy = new Memcache_Proxy();' . $code, ['name' => $name] + $site + $usual);
    }
    return $answers;
};

// The servers hold something else for each site, so a copy shows whose it is.
$plant = function (string $value) use ($server, $other) {
    foreach ([[$server, 'hot'], [$server, 'blog:hot'], [$other, 'hot']] as [$holder, $key]) {
        $holder->client()->plant($key, $value, 3600);
    }
};
show('Read', $visitAll('return $proxy->get("hot");', $plant));
show('Copies', $visitAll('return $proxy->get("hot");'));

$server->stop();
$other->stop();
show('Built in an outage', $visitAll('return $proxy->remember("cold", 600, fn () => $name);'));
show('Kept', $visitAll('return $proxy->remember("cold", 600, fn () => "again");'));
show('Servers that another user sees', $worker->run('putenv("SHIM_USER=4243"); return MC::stats()["servers"];'));
?>
--EXPECT--
Read: ["usual","user","login","password","server","prefix"]
Copies: ["usual","user","login","password","server","prefix"]
Built in an outage: ["usual","user","login","password","server","prefix"]
Kept: ["usual","user","login","password","server","prefix"]
Servers that another user sees: []
