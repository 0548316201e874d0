<?php

/** The far end of Worker. The code runs in the global scope, so the names used here start with two underscores. */

use McProxy\Tests\{Channel, Php};

use function McProxy\Tests\{report, sleepUntil};

require __DIR__ . '/../bootstrap.inc';

while (true) {
    try {
        [$__code, $__variables, $__at] = Channel::toParent()->receive();
    } catch (UnderflowException) {
        break;
    }
    extract($__variables);
    sleepUntil($__at);
    report(Php::isScript($__code)
        ? require $__code
        : eval("use function McProxy\\Tests\\{awaitWaiters, checkpoint, now, report}; $__code"));
}
