--TEST--
However a builder fails, a waiter takes over without waiting out the lease
--FILE--
<?php
use McProxy\Tests\{Front, Php, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

$endings = [
    'exception' => 'throw new Exception("failed");',
    'exit' => 'exit("exited");',
    'fatal error' => 'eval("function strlen() {}");',
    'memory limit' => 'ini_set("memory_limit", "8M"); str_repeat("x", 16 << 20); exit("no limit under this checker");',
    'value that cannot be serialized' => 'return fn () => 1;',
    'value too large for the server' => 'return random_bytes(1100000);',
];

Scene::everywhere(function (Scene $scene, Front $cache) use ($endings) {
    $waiter = $scene->worker();
    foreach ($endings as $key => $ending) {
        // The process lingers in a shutdown function, so the release cannot be the one at the end of the request.
        $builder = $scene->worker(new Php(ini: ['display_errors' => 0]));
        $builder->run(<<<'PHP'
            ob_start(fn () => '');
            register_shutdown_function(fn () => checkpoint());
            $cache->remember($key, 600, fn () => checkpoint() ?? eval($ending));
            PHP, ['key' => $key, 'ending' => $ending]);
        $scene->polling($waiter->begin('return $cache->remember($key, 600, fn () => "taken over");', ['key' => $key]));

        $builder->proceed();
        show($key, $waiter->result(), $cache->get($key));
        $builder->kill();
    }
});
?>
--EXPECT--
exception: "taken over" "taken over"
exit: "taken over" "taken over"
fatal error: "taken over" "taken over"
memory limit: "taken over" "taken over"
value that cannot be serialized: "taken over" "taken over"
value too large for the server: "taken over" "taken over"
