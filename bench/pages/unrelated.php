<?php

/** A page that needs nothing but a free worker. */

declare(strict_types=1);

echo 'page';
