<?php

declare(strict_types=1);

use Doctrine\DBAL\DriverManager;
use Symfony\Component\Cache\Messenger\EarlyExpirationMessage;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\Messenger\Bridge\Doctrine\Transport\{Connection, DoctrineTransport};
use Symfony\Component\Messenger\MessageBusInterface;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;
use Symfony\Component\Messenger\Transport\TransportFactoryInterface;
use Symfony\Contracts\Cache\{CallbackInterface, TagAwareCacheInterface};

require_once __DIR__ . '/Site.inc';
require_once 'Doctrine/DBAL/autoload.php';
require_once 'Symfony/Component/Messenger/autoload.php';
require_once 'Symfony/Component/Messenger/Bridge/Doctrine/autoload.php';

final class Job
{
    public function __construct(public int $number)
    {
    }
}

/** Symfony's Doctrine transport, without DoctrineBundle. */
final class Queues implements TransportFactoryInterface
{
    public function createTransport(string $dsn, array $options, SerializerInterface $serializer): DoctrineTransport
    {
        $database = DriverManager::getConnection(['driver' => 'pdo_sqlite', 'memory' => true]);
        return new DoctrineTransport(new Connection([], $database), $serializer);
    }

    public function supports(string $dsn, array $options): bool
    {
        return $dsn === 'sqlite://memory';
    }
}

/** A callback that is a service, and so can be sent over the bus. */
final class Versions implements CallbackInterface
{
    private int $version = 0;

    public function __invoke(Psr\Cache\CacheItemInterface $item, bool &$save): int
    {
        $item->expiresAfter(600);
        return ++$this->version;
    }
}

/** Handles each Job with every kind of cache call, and queues the next. Every 1000th reports the memory in use. */
final class Jobs
{
    public static int $done = 0;

    public function __construct(private TagAwareCacheInterface $cache, private MessageBusInterface $bus)
    {
    }

    public static function configure(ContainerBuilder $container): void
    {
        $bus = 'messenger.default_bus';
        $container->loadFromExtension('framework', [
            'cache' => ['pools' => ['early' => ['early_expiration_message_bus' => $bus, 'public' => true]]],
            'messenger' => [
                'transports' => ['queue' => 'sqlite://memory'],
                'routing' => [Job::class => 'queue', EarlyExpirationMessage::class => 'queue'],
                // Later versions always reset, and have no such setting.
                ...(Site::MAJOR_VERSION < 6 ? ['reset_on_message' => true] : []),
            ],
        ]);
        $container->register('logger', Psr\Log\NullLogger::class);
        $container->register(Queues::class, Queues::class)->addTag('messenger.transport_factory');
        $container->autowire(self::class, self::class)->addTag('messenger.message_handler');
        $container->register(Versions::class, Versions::class)->setPublic(true);
        $container->setAlias('bus', $bus)->setPublic(true);
    }

    public function __invoke(Job $job): void
    {
        $n = $job->number;
        $this->cache->get("own.$n", fn ($item) => $item->expiresAfter(600)->tag("tag.$n")->getKey());
        $this->cache->get('shared', fn ($item) => $item->tag('all')->getKey());
        $this->cache->saveDeferred($this->cache->getItem('last')->set($n));
        if ($n % 100 === 0) {
            $this->cache->invalidateTags(['all']);
            try {
                $this->cache->get("failed.$n", fn () => throw new DomainException());
            } catch (DomainException) {
                // Its lease must be given up all the same.
            }
            // A guarded miss takes a lease too, and every tenth of these is never filled.
            $item = $this->cache->getItem("slow.$n");
            usleep(5000);
            $n % 1000 === 900 || $this->cache->save($item);
        }
        $this->bus->dispatch(new Job($n + 1));
        if (++self::$done % 1000 === 0) {
            gc_collect_cycles();
            McProxy\Tests\report(memory_get_usage());
        }
    }
}
