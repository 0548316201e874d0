<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\Cache\Adapter\TagAwareAdapter;
use Symfony\Component\DependencyInjection\ChildDefinition;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Reference;
use Symfony\Contracts\Cache\TagAwareCacheInterface;

/**
 * FrameworkBundle gives a pool tags by wrapping it in a TagAwareAdapter, whose get() never calls ours and so takes no
 * lease. Our pools have tags already, and this puts each in its wrapper's place.
 *
 * @internal
 */
final class NativeTagsPass implements CompilerPassInterface
{
    public function process(ContainerBuilder $container): void
    {
        foreach ($container->getDefinitions() as $id => $wrapper) {
            if ($wrapper->getClass() !== TagAwareAdapter::class) {
                continue;
            }
            // A separate pool of tags may be shared with other pools, which only the wrapper can do.
            [$pool, $tagPool] = $wrapper->getArguments() + [null, null];
            if (!$pool instanceof Reference || $tagPool !== null) {
                continue;
            }
            if ($this->isOurs($container, (string) $pool) && !$this->losesTags($container, (string) $pool)) {
                // cache:pool:invalidate-tags finds its pools by this tag.
                foreach ($wrapper->getTag('cache.taggable') as $attributes) {
                    $container->findDefinition((string) $pool)->addTag('cache.taggable', $attributes);
                }
                $container->setAlias($id, (string) $pool)->setPublic($wrapper->isPublic());
            }
        }
    }

    /** Whether the site decorates the pool with a class that knows nothing of tags. */
    private function losesTags(ContainerBuilder $container, string $id): bool
    {
        foreach ($container->getDefinitions() as $service) {
            if (($service->getDecoratedService()[0] ?? null) === $id) {
                $class = $container->getReflectionClass($service->getClass(), false);
                if ($class && !$class->implementsInterface(TagAwareCacheInterface::class)) {
                    return true;
                }
            }
        }
        return false;
    }

    private function isOurs(ContainerBuilder $container, string $id): bool
    {
        if (!$container->has($id)) {
            return false;
        }
        $pool = $container->findDefinition($id);
        if ($pool->getClass() === null && $pool instanceof ChildDefinition) {
            return $this->isOurs($container, $pool->getParent());
        }
        return $pool->getClass() === Adapter::class;
    }
}
