--TEST--
Processes that end as soon as they have freed the lock lose no update
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, SessionNode};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
foreach (SessionNode::HANDLERS as $handler) {
    echo SessionNode::ours($handler, [$server])->run(<<<'PHP'
        session_id('shared');
        for ($round = 0; $round < 4; $round++) {
            for ($child = 0; $child < 40; $child++) {
                if (!pcntl_fork()) {
                    session_start();
                    $_SESSION['count'] = ($_SESSION['count'] ?? 0) + 1;
                    session_write_close();
                    pcntl_exec('/bin/true');
                }
            }
            while (pcntl_wait($status) > 0) {
            }
        }
        session_start();
        echo $_SESSION['count'], "\n";
        PHP);
}
?>
--EXPECT--
160
160
