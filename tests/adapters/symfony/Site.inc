<?php

declare(strict_types=1);

use Symfony\Bundle\FrameworkBundle\Console\Application;
use Symfony\Bundle\FrameworkBundle\FrameworkBundle;
use Symfony\Component\Config\Loader\LoaderInterface;
use Symfony\Component\Console\Input\StringInput;
use Symfony\Component\Console\Output\BufferedOutput;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\HttpKernel\Kernel;
use Symfony\Contracts\Cache\{CacheInterface, ItemInterface, TagAwareCacheInterface};

require_once __DIR__ . '/../autoload.inc';
require_once 'Symfony/Bundle/FrameworkBundle/autoload.php';
require_once 'Symfony/Component/Console/autoload.php';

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
    /** @param Closure(ContainerBuilder): mixed|null $configure adds to the configuration */
    public function __construct(private string $directory, private ?Closure $configure = null, bool $debug = false)
    {
        // A container's class is named after the environment, and one test may boot several sites.
        parent::__construct('prod' . md5($directory), $debug);
        $this->boot();
    }

    public function pages(): Pages
    {
        return $this->getContainer()->get(Pages::class);
    }

    /** Runs a console command, and gives its exit status and output. */
    public function console(string $command): array
    {
        $console = new Application($this);
        $console->setAutoExit(false);
        return [$console->run(new StringInput($command), $output = new BufferedOutput()), $output->fetch()];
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
            $this->configure?->__invoke($container);
        });
    }
}
