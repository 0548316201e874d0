<?php

declare(strict_types=1);

// The program of container.phpt, which needs extensions that a test's own PHP does not load.

use McProxy\Cache;
use McProxy\Tests\Sandbox;
use Symfony\Component\Cache\Adapter\TraceableAdapter;
use Symfony\Component\Cache\DataCollector\CacheDataCollector;
use Symfony\Component\Cache\Marshaller\MarshallerInterface;
use Symfony\Component\DependencyInjection\Argument\{ServiceLocatorArgument, TaggedIteratorArgument};
use Symfony\Component\DependencyInjection\Compiler\{CompilerPassInterface, PassConfig};
use Symfony\Component\DependencyInjection\{ContainerBuilder, Reference};
use Symfony\Component\HttpKernel\Kernel;

use function McProxy\Tests\show;

require __DIR__ . '/Site.inc';
require __DIR__ . '/Lines.inc';

final class CountingMarshaller implements MarshallerInterface
{
    public static int $reads = 0;

    public function __construct(private MarshallerInterface $inner)
    {
    }

    public function marshall(array $values, ?array &$failed): array
    {
        return $this->inner->marshall($values, $failed);
    }

    public function unmarshall(string $value): mixed
    {
        self::$reads++;
        return $this->inner->unmarshall($value);
    }
}

/** Symfony 5 lacks cache:pool:invalidate-tags. This marks and collects pools as later versions do for that command. */
final class TaggablePools implements CompilerPassInterface
{
    public function process(ContainerBuilder $container): void
    {
        $container->getDefinition('feeds')->clearTag('cache.taggable')->addTag('cache.taggable', ['pool' => 'feeds']);
        $pools = new ServiceLocatorArgument(new TaggedIteratorArgument('cache.taggable', 'pool', null, true));
        $container->register('taggable', ArrayObject::class)->addArgument([$pools])->setPublic(true);
    }
}

function configure(ContainerBuilder $container, bool $debug): void
{
    $chain = ['adapters' => ['cache.adapter.array', 'cache.adapter.mcproxy'], 'public' => true];
    // Symfony 6.4 asks the last link of a chain by getItem(), which takes no lease.
    if (Kernel::MAJOR_VERSION > 5) {
        $chain['adapters'][] = 'cache.adapter.array';
    }
    $container->loadFromExtension('framework', ['cache' => ['pools' => ['chain' => $chain]]]);
    $container->register('logger', Lines::class)->setPublic(true);
    $container->register('counting', CountingMarshaller::class)
        ->setDecoratedService('cache.default_marshaller', 'inner_marshaller')
        ->addArgument(new Reference('inner_marshaller'));
    $container->addCompilerPass(new TaggablePools(), PassConfig::TYPE_BEFORE_OPTIMIZATION, 1);
    if ($debug) {
        $container->register('data_collector.cache', CacheDataCollector::class)->setPublic(true);
    }
}

foreach ([false, true] as $debug) {
    $site = new Site(Sandbox::directory('site'), fn ($container) => configure($container, $debug), $debug);
    $service = $site->getContainer()->get(...);
    [$feeds, $app] = [$service('feeds'), $site->pages()->cache];
    $fill = fn () => $feeds->get('k', fn ($item) => $item->tag('red')->getKey());
    show('pool', (new ReflectionClass($feeds))->getShortName());

    $fill();
    show('taggable', $service('taggable')[0]->get('feeds')->invalidateTags(['red']), $feeds->hasItem('k'));
    $fill();
    show('delete', $site->console('cache:pool:delete feeds k')[0], $feeds->hasItem('k'));
    $fill();
    $app->get('k', fn () => 1);
    show('clear', $site->console('cache:pool:clear feeds')[0], $feeds->hasItem('k'), $app->hasItem('k'));
    $isListed = str_contains($site->console('cache:pool:list')[1], 'feeds');
    show('list and prune', $isListed, $site->console('cache:pool:prune')[0]);

    $service('logger')->take();
    $app->save($app->getItem('large')->set(random_bytes(2 << 20)));
    show('marshaller and logger', CountingMarshaller::$reads > 0, count($service('logger')->take()));

    Cache::endRequest();
    show('chain', $service('chain')->get('k', fn () => 1), Cache::stats()['request']['leases_won']);
}

$feeds->clearCalls();
$fill();
$fill();
show('profiled', ...array_map(fn ($count) => array_sum(array_column($feeds->getCalls(), $count)), ['misses', 'hits']));

$pages = (new Site(Sandbox::directory('site'), function (ContainerBuilder $container): void {
    $container->register('without_tags', TraceableAdapter::class)
        ->setDecoratedService('cache.app')
        ->addArgument(new Reference('without_tags.inner'));
}))->pages();
$news = $pages->news(fn () => 'news');
$pages->tagged->invalidateTags(['articles']);
show('decorated', $news, $pages->tagged->hasItem('news'));

$provider = 'memcached:///nonexistent/memcached.sock';
$pools = [
    ['adapter' => 'cache.adapter.mcproxy', 'provider' => $provider],
    ['adapters' => ['cache.adapter.array', ['name' => 'cache.adapter.mcproxy', 'provider' => $provider]]],
];
foreach ($pools as $pool) {
    $settings = ['cache' => ['pools' => ['odd' => $pool]]];
    try {
        new Site(Sandbox::directory('site'), fn ($container) => $container->loadFromExtension('framework', $settings));
    } catch (InvalidArgumentException $error) {
        echo $error->getMessage(), "\n";
    }
}
