<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\DependencyInjection\Compiler\AbstractRecursivePass;
use Symfony\Component\DependencyInjection\Definition;
use Symfony\Component\DependencyInjection\Exception\InvalidArgumentException;
use Symfony\Component\DependencyInjection\Reference;

/**
 * Refuses a pool, or a link of a chain, that has a "provider". FrameworkBundle would pass that as the namespace, and
 * the pool would fail only when it is first used.
 *
 * @internal
 */
final class NoProviderPass extends AbstractRecursivePass
{
    protected function processValue(mixed $value, bool $isRoot = false): mixed
    {
        $isOurs = $value instanceof Definition && $value->getClass() === Adapter::class;
        if ($isOurs && ($value->getArguments()[0] ?? null) instanceof Reference) {
            throw new InvalidArgumentException(
                "The cache pool \"$this->currentId\" cannot have a provider: name its servers in mcproxy.servers"
            );
        }
        return parent::processValue($value, $isRoot);
    }
}
