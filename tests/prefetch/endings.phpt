--TEST--
A forked child uses none of its parent's replies, and a request that dies at its memory limit harms no later one
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Site, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$server->client()->set('first', 'here');
$server->client()->set('data', 'old');
$worker = new Worker(new Php(ini: ['mcproxy.prefetch' => '600']));
show('child, then parent', ...$worker->run(<<<'PHP'
    require $page;
    $inChild = function (callable $work) {
        if (pcntl_fork() === 0) {
            $work();
            exit;
        }
        pcntl_wait($status);
    };
    $plain = plain();
    for ($round = 0; $round < 5; $round++) {
        $inChild(fn () => [$plain->get('first'), $plain->get('data')]);
    }
    $plain->get('first');
    other()->set('data', 'new');
    $inChild(fn () => other()->set('seen', $plain->get('data')));
    return [other()->get('seen')->bytes, $plain->get('data')];
    PHP, ['page' => __DIR__ . '/page.inc']));

$site = new Site();
$read = 'MC::get("one"); MC::get("two");';
MC::set(['one' => 1, 'two' => 2]);
$site->learn($read);
$site->ini['display_errors'] = '1';
$output = $site->output($read . <<<'PHP'
    // Without PHP's own allocator, as under a checker, there is no limit.
    echo memory_get_usage() ? '' : 'Allowed memory size';
    for ($hoard = array_fill(0, 40000, null), $i = 0; $i < 40000 && memory_get_usage(); $i++) {
        $hoard[$i] = str_repeat('x', 4000);
    }
    PHP);
show('fatal errors', substr_count($output, 'Allowed memory size'), $log->lines());
show('next request', ...$site->request($read . 'return [ahead(), MC::lastError()];'));
?>
--EXPECT--
child, then parent: "new" "new"
fatal errors: 1 []
next request: [1,1,0] null
