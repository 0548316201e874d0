--TEST--
In each of the demo's cases plain get and set stampede, and mcproxy rebuilds once
--FILE--
<?php
use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

echo (new Php())->run(dirname(__DIR__, 2) . '/examples/stampede.php', '4');
?>
--EXPECTF--
4 processes ask for one key at the same moment. Rebuilding its value takes 300 ms.

                        rebuilds   median wait   longest wait

The value has expired
  McProxy\Cache                1 %s ms %s ms
  MC::get and MC::set          1 %s ms %s ms
  plain get and set            %r[2-4]%r %s ms %s ms

The key is cold
  McProxy\Cache                1 %s ms %s ms
  plain get and set            %r[2-4]%r %s ms %s ms

The same plain get and set, with the guard on, as it is by default
  a cold key %s 1 %s ms %s ms
