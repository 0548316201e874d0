<?php

/** The far end of ScriptedServer. Its arguments are a Service class, a port, and those of the constructor. */

require __DIR__ . '/../bootstrap.inc';

(new $argv[1](...array_slice($argv, 3)))->serve((int) $argv[2], McProxy\Tests\Channel::toParent());
