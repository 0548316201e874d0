--TEST--
A name may have several addresses, move to another, or meet a resolver that fails
--FILE--
<?php
use McProxy\Tests\{Client, Memcached, Php, Process, Sandbox};

use function McProxy\Tests\waitFor;

require __DIR__ . '/faults.inc';

$shim = Sandbox::path('resolver_shim.so');
$compiler = new Process([Process::find('cc'), '-shared', '-fPIC', '-o', $shim, __DIR__ . '/resolver_shim.c', '-ldl']);
$compiler->wait();
echo $compiler->output();

$old = Memcached::start();
$new = new Process([Process::find('memcached'), '-u', 'root', '-U', '0', '-l', '127.0.0.2', '-p', "$old->port"]);
waitFor('the second server', fn () => @stream_socket_client("tcp://127.0.0.2:$old->port"));
$old->client()->plant('where', 'old', 3600);
(new Client("tcp://127.0.0.2:$old->port"))->plant('where', 'new', 3600);

$script = Sandbox::file('names.php', <<<'PHP'
    <?php
    function read(string $label, string $addresses, int $seconds = 0): void
    {
        putenv("SHIM_ADDRESSES=$addresses");
        putenv("SHIM_SECONDS=$seconds");
        echo "$label: ", MC::get('where') ?: preg_replace('/^\S+ /', '', MC::lastError()), "\n";
        // A name that has failed is not looked up again for a tenth of a second.
        usleep(MC::lastError() === null ? 0 : 100000);
    }

    ini_set('mcproxy.servers', "localhost:$argv[1]");
    read('second address', '::1 127.0.0.1');
    echo 'remembered: ', MC::remember('page', 60, fn () => 'first'), ' ', MC::remember('page', 60, fn () => 'second'), "\n";
    echo 'version: ', json_encode((new Memcache_Proxy())->getVersion() !== false), "\n";

    ini_set('mcproxy.servers', "cache.test:$argv[1]");
    read('unknown', '');
    read('resolver fails', 'again');
    read('resolver is back', '127.0.0.1');
    read('resolver fails later', 'again', 60);
    read('another address is added', '127.0.0.2 127.0.0.1', 120);
    read('just moved', '127.0.0.2', 120);
    read('a minute later', '127.0.0.2', 180);
    read('moved back, and the clock too', '127.0.0.1');
    PHP);
$command = [...(new Php())->command(PHP_BINARY), $script, "$old->port"];
echo Php::outcome(new Process($command, environment: ['LD_PRELOAD' => $shim]));
?>
--EXPECT--
second address: old
remembered: first first
version: true
unknown: the host name does not resolve
resolver fails: the host name cannot be looked up: temporary failure of the resolver
resolver is back: old
resolver fails later: old
another address is added: old
just moved: old
a minute later: new
moved back, and the clock too: old
