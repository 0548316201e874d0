<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\DependencyInjection\Compiler\PassConfig;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Reference;
use Symfony\Component\HttpKernel\Bundle\Bundle;

/** Adds the adapter "cache.adapter.mcproxy". A site's own parameters replace the defaults set here. */
final class McProxyBundle extends Bundle
{
    public function build(ContainerBuilder $container): void
    {
        $container->getParameterBag()->add(['mcproxy.servers' => null, 'mcproxy.options' => [], 'mcproxy.stale' => 0]);
        $container->register('cache.adapter.mcproxy', Adapter::class)
            ->setAbstract(true)
            ->setArguments(['', 0, '%mcproxy.servers%', '%mcproxy.options%', '%mcproxy.stale%'])
            ->addArgument(new Reference('cache.default_marshaller', ContainerBuilder::IGNORE_ON_INVALID_REFERENCE))
            ->addMethodCall('setLogger', [new Reference('logger', ContainerBuilder::IGNORE_ON_INVALID_REFERENCE)])
            ->addTag('monolog.logger', ['channel' => 'cache'])
            ->addTag('cache.pool', ['clearer' => 'cache.default_clearer', 'reset' => 'reset']);
        $container->addCompilerPass(new NativeTagsPass());
        // By then each pool has its class, and the profiler has not yet renamed it.
        $container->addCompilerPass(new NoProviderPass(), PassConfig::TYPE_BEFORE_REMOVING, 1);
    }
}
