--TEST--
Processes that start at once share one private block, finish an unfinished one, and remove abandoned ones
--FILE--
<?php
use McProxy\Tests\{Memcached, UsersBlock, Worker, Workers};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/shared_store.inc';

Memcached::start()->use();
umask(0);
$block = new UsersBlock();
$miss = 'MC::get("key"); echo MC::stats()["host"]["misses"];';

$block->php(['mcproxy.local_file' => 'inherit'])->run($miss);
show('None is made with "inherit"', $block->files());

$workers = new Workers(6, $block->php());
$workers->run('MC::get("key"); MC::stats();');
[$path] = $block->files();
show('Made by six at once', count($block->files()), decoct(fileperms($path) & 0777));
show('Its space is reserved', 512 * stat($path)['blocks'] >= 1024 * $block->kilobytes);
show('Shared', tally($workers->run('return MC::stats()["host"]["misses"];')));
$workers->close();
show('It outlasts them', $block->php()->run($miss));
show('"inherit" stays apart', $block->php(['mcproxy.local_file' => 'inherit'])->run($miss));

$steps = ['opening' => '', 'sizing' => str_repeat("\0", filesize($path)), 'half the head' => str_pad('mcproxy', filesize($path), "\0")];
foreach ($steps as $step => $bytes) {
    file_put_contents($path, $bytes);
    show("Its creator was killed after $step", $block->php()->run($miss), $block->php()->run($miss));
}

[$abandoned, $held, $recent] = [new UsersBlock(), new UsersBlock(), new UsersBlock()];
$holder = new Worker($held->php());
$holder->run('MC::stats();');
$recent->make();
array_map(fn (string $path) => touch($path, time() - 2 * 86400), [$held->make(), $abandoned->make()]);
(new UsersBlock())->make();
show('Left of abandoned, held and recent', count($abandoned->files()), count($held->files()), count($recent->files()));
show('Logged', $log->lines());
?>
--EXPECT--
None is made with "inherit": []
Made by six at once: 1 "600"
Its space is reserved: true
Shared: {"6":6}
It outlasts them: "7"
"inherit" stays apart: "1"
Its creator was killed after opening: "1" "2"
Its creator was killed after sizing: "1" "2"
Its creator was killed after half the head: "1" "2"
Left of abandoned, held and recent: 0 1 1
Logged: []
