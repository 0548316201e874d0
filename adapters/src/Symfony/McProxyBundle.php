<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\DependencyInjection\ContainerBuilder;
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
            ->addTag('cache.pool', ['clearer' => 'cache.default_clearer', 'reset' => 'reset']);
        $container->addCompilerPass(new NativeTagsPass());
    }
}
