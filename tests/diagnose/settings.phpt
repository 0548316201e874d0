--TEST--
A setting that is unknown or can have no effect gets one warning at start-up, and fails a check
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$shown = ['display_startup_errors' => 1];
showProblems('misspelt', checksOf($shown + ['mcproxy.pasword' => 'secret']));
showProblems('no host store', checksOf($shown + [
    'mcproxy.local_size' => 0,
    'mcproxy.guard_misses' => '50ms',
    'mcproxy.local_ttl' => 1,
    'mcproxy.prefetch' => 1,
    'mcproxy.outage_gets' => 1,
]));
showProblems('by a script', checksOf(['mcproxy.outage_gets' => 1], before: 'ini_set("mcproxy.outage_ttl", "0");'));
showProblems('observing', checksOf(['mcproxy.guard_misses' => 'observe']));
?>
--EXPECTF--
Warning: mcproxy.pasword is not a setting, and is ignored. Correct or remove it: the nearest is mcproxy.password. in Unknown on line 0
misspelt:
  settings - mcproxy.pasword is not a setting, and is ignored. Correct or remove it: the nearest is mcproxy.password.
Warning: mcproxy.guard_misses has no effect while mcproxy.local_size is 0. %s
Warning: mcproxy.local_ttl has no effect while mcproxy.local_size is 0. %s
Warning: mcproxy.prefetch has no effect while mcproxy.local_size is 0. %s
Warning: mcproxy.outage_gets has no effect while mcproxy.local_size is 0. %s
no host store:
  settings - mcproxy.guard_misses has no effect %s
  settings - mcproxy.local_ttl has no effect %s
  settings - mcproxy.prefetch has no effect %s
  settings - mcproxy.outage_gets has no effect %s
  host store - There is none, since mcproxy.local_size is 0, %s Set mcproxy.local_size in php.ini %s
  guard - Not at work, since there is no host store. %s
by a script:
  settings - mcproxy.outage_gets has no effect while mcproxy.outage_ttl is 0. Remove one of the two.
observing:
  guard - It only observes, %s
