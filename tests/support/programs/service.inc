<?php

/** The far end of ScriptedServer. Its arguments are a Service class, its ports, and those of the constructor. */

require __DIR__ . '/../bootstrap.inc';

(new $argv[1](...array_slice($argv, 3)))->serve(json_decode($argv[2], true), McProxy\Tests\Channel::toParent());
