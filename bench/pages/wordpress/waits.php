<?php

/** How many calls on this host the guard has made wait. */

declare(strict_types=1);

echo McProxy\Cache::stats()['host']['guard_waits'];
