<?php

/** The far end of Season: plays one seed. */

use McProxy\Tests\Channel;
use McProxy\Tests\History\Play;

require __DIR__ . '/../bootstrap.inc';

[$features, $defect, $acts] = Channel::toParent()->receive();
Channel::toParent()->send((new Play($features, $defect))->run($acts));
