<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Contracts\Cache\NamespacedPoolInterface;

// Symfony's interface came with version 3.6 of its contracts.
if (interface_exists(NamespacedPoolInterface::class)) {
    /** @internal */
    interface Namespaced extends NamespacedPoolInterface
    {
    }
} else {
    /** @internal */
    interface Namespaced
    {
    }
}
