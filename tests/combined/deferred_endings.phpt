--TEST--
A deferred builder runs to its end, and the session is written as it would be without it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Fpm, Memcached, Sandbox};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../cache/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$stale = fn () => $cache->set('page', 'old') && $cache->expire('page');
$built = fn () => waitFor('the build', fn () => $cache->get('page'));
// One worker, so that each request meets what the one before it left.
$fpm = Fpm::start(1, pool: 'php_admin_flag[ignore_user_abort] = off');

$fpm->page('prints.php', <<<'PHP'
    echo (new McProxy\Cache())->remember('page', 600, function () {
        for ($i = 0; $i < 20; $i++) {
            echo str_repeat('x', 9000);
            flush();
        }
        return 'new';
    }, defer: true);
    while (isset($_GET['endless'])) {
        echo str_repeat('x', 9000);
    }
    PHP);
$stale();
show('A builder that prints', $fpm->get('/prints.php')->body, $built());
$fpm->page('ignores.php', 'echo ignore_user_abort();');
show('The next request ignores an abort', $fpm->get('/ignores.php')->body);

$stale();
$socket = stream_socket_client($fpm->nginx->uri());
fwrite($socket, "GET /prints.php?endless HTTP/1.0\r\n\r\n");
fgets($socket);
fclose($socket);
show('A client that has gone', $built());

$fpm = Fpm::start(2);
$gate = Sandbox::path('gate');
$fpm->page('session.php', sprintf(<<<'PHP'
    session_id('visitor');
    session_start(['save_path' => %s]);
    echo json_encode($_SESSION);
    $_SESSION[$_GET['write'] ?? 'read'] = true;
    if (isset($_GET['defer'])) {
        $writer = new class ($_SESSION) {
            public function __construct(private array &$session)
            {
            }

            public function __destruct()
            {
                $this->session["destructor {$_GET['defer']}"] = session_status() === PHP_SESSION_ACTIVE;
            }
        };
        (new McProxy\Cache())->remember('page', 600, function () {
            while (!file_exists(%s)) {
                usleep(2000);
            }
            return 'new';
        }, defer: true);
    }
    PHP, var_export(Sandbox::directory('sessions'), true), var_export($gate, true)));
$session = fn (string $query = '') => json_decode($fpm->get("/session.php?$query")->body, true);
$afterwards = fn (string $key) => waitFor($key, fn () => isset(($now = $session())[$key]) ? $now : null);

$stale();
$session('write=page&defer=1');
show('The next request does not wait', $session('write=meanwhile'));
touch($gate);
show('Afterwards', array_diff_key($afterwards('destructor 1'), ['read' => true]));
$stale();
$session('defer=2');
show('With no request in between', $afterwards('destructor 2')['destructor 2']);
?>
--EXPECT--
A builder that prints: "old" "new"
The next request ignores an abort: "0"
A client that has gone: "new"
The next request does not wait: {"page":true}
Afterwards: {"page":true,"meanwhile":true,"destructor 1":true}
With no request in between: true
