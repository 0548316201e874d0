<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * The setting "locks": how far a site has moved its locks. Nodes may differ by one stage.
 *
 * @internal
 */
enum LockStage: string
{
    case Old = 'old';
    case Both = 'both';
    case New = 'new';
}
