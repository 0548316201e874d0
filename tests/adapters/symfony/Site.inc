<?php

declare(strict_types=1);

use Symfony\Bundle\FrameworkBundle\FrameworkBundle;
use Symfony\Component\Config\Loader\LoaderInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\HttpKernel\Kernel;
use Symfony\Contracts\Cache\{CacheInterface, ItemInterface, TagAwareCacheInterface};

require_once __DIR__ . '/../autoload.inc';
require_once 'Symfony/Bundle/FrameworkBundle/autoload.php';

/** Application code, which knows nothing of mcproxy. */
final class Pages
{
    public function __construct(public CacheInterface $cache, public TagAwareCacheInterface $tagged)
    {
    }

    public function front(callable $render): string
    {
        return $this->cache->get('front', fn () => $render());
    }

    public function news(callable $render): string
    {
        return $this->tagged->get('news', function (ItemInterface $item) use ($render) {
            $item->expiresAfter(600)->tag('articles');
            return $render();
        });
    }
}

final class Site extends Kernel
{
    public function __construct(private string $directory)
    {
        parent::__construct('prod', false);
        $this->boot();
    }

    public function pages(): Pages
    {
        return $this->getContainer()->get(Pages::class);
    }

    public function getProjectDir(): string
    {
        return $this->directory;
    }

    public function registerBundles(): iterable
    {
        return [new FrameworkBundle(), new McProxy\Adapter\Symfony\McProxyBundle()];
    }

    public function registerContainerConfiguration(LoaderInterface $loader): void
    {
        $loader->load(function (ContainerBuilder $container) {
            $container->loadFromExtension('framework', [
                'secret' => 'test',
                'cache' => [
                    'app' => 'cache.adapter.mcproxy',
                    'pools' => ['feeds' => ['tags' => true, 'public' => true, 'default_lifetime' => 60]],
                ],
            ]);
            $container->autowire(Pages::class, Pages::class)->setPublic(true);
        });
    }
}
