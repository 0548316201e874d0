--TEST--
A Symfony site that changed only its configuration builds a missing, expired or invalidated key once in 32 processes
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Memcached, Php, Sandbox, Worker, Workers};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../../support/bootstrap.inc';

$server = Memcached::start()->use();
$php = new Php(['mcproxy', 'ctype', 'dom', 'tokenizer', 'xml']);
$variables = ['file' => __DIR__ . '/Site.inc', 'directory' => Sandbox::directory('site')];
$boot = 'require $file; $GLOBALS["site"] = new Site($directory);';

// The first to boot compiles the container.
$admin = new Worker($php);
$admin->run($boot, $variables);
$ask = fn (string $code) => $admin->run('$site = $GLOBALS["site"]; ' . $code);
$workers = new Workers(32, $php);
$workers->run($boot, $variables);

$stampede = function (string $label, string $page) use ($workers) {
    $builds = Sandbox::file('builds');
    $answers = $workers->run('
        return $GLOBALS["site"]->pages()->$page(function () use ($builds, $label) {
            file_put_contents($builds, "x", FILE_APPEND);
            usleep(100000);
            return $label;
        });
    ', compact('builds', 'label', 'page'));
    show($label, ['builds' => filesize($builds)], array_count_values($answers));
};

$stampede('missing', 'front');

$ask('$cache = $site->pages()->cache; $cache->save($cache->getItem("front")->set("old")->expiresAfter(1));');
waitFor('the expiry', fn () => !$ask('return $site->pages()->cache->hasItem("front");'));
$stampede('expired', 'front');

$stampede('tagged', 'news');
$ask('$site->pages()->tagged->invalidateTags(["articles"]);');
$stampede('invalidated', 'news');

show('a pool with tags', ...$ask('
    $feeds = $site->getContainer()->get("feeds");
    $feeds->get("front", fn () => "feed", null, $metadata);
    $feeds->clear();
    return [$feeds::class, isset($metadata["expiry"]), $feeds->hasItem("front"), $site->pages()->cache->hasItem("front")];
'));
?>
--EXPECT--
missing: {"builds":1} {"missing":32}
expired: {"builds":1} {"expired":32}
tagged: {"builds":1} {"tagged":32}
invalidated: {"builds":1} {"invalidated":32}
a pool with tags: "McProxy\\Adapter\\Symfony\\Adapter" true false true
