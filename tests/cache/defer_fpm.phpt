--TEST--
Cache: under FPM, no client waits for a deferred build
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Fpm, Memcached, Sandbox};

use function McProxy\Tests\{crowd, show, tally, waitFor};

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$gate = Sandbox::path('gate');
$fpm = Fpm::start(4)->page('index.php', sprintf(<<<'PHP'
    $cache = new McProxy\Cache(options: ['timeout' => 30]);
    register_shutdown_function(fn () => print '.');
    echo $cache->remember('page', 600, function () use ($cache) {
        $cache->increment('builds');
        while (!file_exists(%s)) {
            usleep(2000);
        }
        return isset($_GET['throw']) ? throw new RuntimeException('no database') : 'new';
    }, defer: true);
    register_shutdown_function(fn () => print '.');
    PHP, var_export($gate, true)));

$cache->set('page', 'old');
$cache->expire('page');
show('While the builder is held', tally(crowd($fpm, '/index.php')));
touch($gate);
show('Afterwards', waitFor('the build', fn () => $cache->get('page')), $cache->get('builds'));

$cache->expire('page');
show('A builder that throws', $fpm->get('/index.php?throw')->body);
show('Logged', count(waitFor('the log', fn () => preg_grep('/RuntimeException.*no database/', $log->lines()))));
show('Retries are spaced out', $cache->remember('page', 600, fn () => 'too soon'));
show('Nobody waits for its lease', $cache->remember('page', 600, fn () => 'next', stale: 0), Cache::stats()['request']['waits']);

$cache->delete('page');
show('With no old value', $fpm->get('/index.php')->body);

$fpm = Fpm::start(1)->page('index.php', <<<'PHP'
    register_shutdown_function(fn () => isset($_GET['exit']) && exit);
    echo (new McProxy\Cache())->remember('page', 600, fn () => 'new', defer: true);
    isset($_GET['fatal']) && trigger_error('', E_USER_ERROR);
    PHP);
foreach (['exit', 'fatal'] as $ending) {
    show("A page that always ends by $ending", array_map(function () use ($cache, $fpm, $ending) {
        $cache->set('page', 'old');
        $cache->expire('page');
        $fpm->get("/index.php?$ending");
        return $cache->get('page');
    }, [1, 2]));
}
?>
--EXPECT--
While the builder is held: {"old..":16}
Afterwards: "new" 1
A builder that throws: "new.."
Logged: 1
Retries are spaced out: "new"
Nobody waits for its lease: "next" 0
With no old value: "new.."
A page that always ends by exit: [null,"new"]
A page that always ends by fatal: [null,"new"]
