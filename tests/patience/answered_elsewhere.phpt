--TEST--
After one worker has timed out and another has had its reply, both are served
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
$hosts = hosts(['mcproxy.timeout' => '1']);
[$early, $late] = [callers($hosts), callers($hosts)];
runAll($early, '$cache->set("{$k}a", "value");');
runAll($late, '$cache->get("{$k}a");');

$server->pause();
$end = now() + 1.4;
beginAll($early, 'for ($first = $cache->get("{$k}a"); now() < $end; usleep(5000)) $cache->get("{$k}a");
    return $first;', ['end' => $end]);
beginAll($late, 'return [$cache->get("{$k}a"), $cache->set("{$k}b", 1), $cache->get("{$k}a")];', at: $end - 0.6);
resumeAt($server, $end);
showAll('the first', results($early));
showAll('the second', results($late));
showAll('the first again', runAll($early, 'return $cache->get("{$k}a");'));
?>
--EXPECT--
the first: false
the second: ["value",true,"value"]
the first again: "value"
