--TEST--
A setting means what was typed or is refused, and no message shows a password
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\{refusals, show};

require __DIR__ . '/../cache/helpers.inc';

$server = Memcached::start('-I', '80m', '-m', '400')->use();

$nulls = new Cache(options: ['allowed_classes' => null, 'timeout' => null]);
$nulls->set('object', new ArrayObject());
show('allowed_classes => null', $nulls->get('object')::class);

$dead = new Cache('/nonexistent/memcached.sock', options: ['outage_ttl' => null]);
show('outage_ttl => null', $dead->remember('a', 60, fn () => 'first'), $dead->remember('a', 60, fn () => 'second'));

$builder = new Worker();
$builder->run('return (new McProxy\Cache())->remember("slow", 60, fn () => checkpoint());');
show('wait => false', (new Cache(options: ['wait' => false]))->remember('slow', 60, fn () => 'own'));
$builder->proceed()->result();

refusals(fn () => new Cache(options: ['local_size' => 64]), fn () => new Cache(options: ['timeout' => true]));
echo trim((new Php(ini: ['mcproxy.local_size' => 64]))->run('echo ini_get("mcproxy.local_size");')) === '64' ? "taken\n" : "refused\n";

ini_set('memory_limit', '-1');
$large = new Cache(options: ['max_value_size' => '70M']);
$value = random_bytes(66 << 20);
show('An option above the setting', $large->set('large', $value), $large->get('large') === $value);

$server->client()->plant('hot', 'first');
show('local_size = 0 at start-up', (new Php(ini: ['mcproxy.local_size' => 0]))->run('
    ini_set("mcproxy.local_size", "1M");
    ini_set("mcproxy.local_ttl", "600");
    echo MC::get("hot"), " ", MC::get("hot"), " ", MC::stats()["request"]["local_hits"];'));

// Warnings name a script's path, whose random part may hold any letters and digits, but no tilde.
$shown = [];
foreach (['x://me:s3~cr~t@host:port', 'me:s3~,cr~t@host:0', 'x://me:s3~cr~t', 'me:s3~cr~t@x@host:0', 'host:0?password=s3~cr~t'] as $address) {
    $shown[] = (new Php(ini: ['mcproxy.servers' => $address]))->run('
        (new ReflectionExtension("mcproxy"))->info();
        ini_set("mcproxy.servers", $argv[1]);
        (new Memcache())->addServer($argv[1]);
        MC::get("a");
        echo MC::lastError();
        try {
            new McProxy\Cache($argv[1]);
        } catch (ValueError $error) {
            echo $error->getMessage();
        }', $address);
}
show('Messages, and those with a password', count(preg_grep('/Bad entry/', $shown)), preg_grep('/s3~|cr~t/', [...$shown, ...$log->lines()]));
?>
--EXPECT--
allowed_classes => null: "ArrayObject"
outage_ttl => null: "first" "first"
wait => false: "own"
ValueError: Cache::__construct(): Argument #3 ($options) option "local_size" must be a size with its unit, such as 64M or 64B, "64" given
ValueError: Cache::__construct(): Argument #3 ($options) option "timeout" must be more than 0 and at most 86400 seconds, "true" given
refused
An option above the setting: true true
local_size = 0 at start-up: "first first 1"
Messages, and those with a password: 5 []
