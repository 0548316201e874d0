--TEST--
The demo runs, and MC rebuilds once in each of its cases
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
  plain get and set %s ms %s ms
  MC::get and MC::set          1 %s ms %s ms

The key is cold
  plain get and set %s ms %s ms
  MC::remember                 1 %s ms %s ms
