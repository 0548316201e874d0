<?php

declare(strict_types=1);

/** PHP checks a class against its interfaces and its parent as it loads it. */
final class LoadingTest extends PHPUnit\Framework\TestCase
{
    /** These extend classes that came after Debian's Laravel. */
    private const PARENTS = [
        McProxy\Adapter\Laravel\FailoverStore::class => Illuminate\Cache\FailoverStore::class,
        McProxy\Adapter\Laravel\MemoStore::class => Illuminate\Cache\MemoizedStore::class,
    ];

    public function testEveryAdapterLoads(): void
    {
        require_once 'Symfony/Bundle/FrameworkBundle/autoload.php';
        require_once 'Illuminate/autoload.php';

        $source = __DIR__ . '/../../../adapters/src/';
        foreach (glob("$source{,*/}*.php", GLOB_BRACE) as $file) {
            $name = 'McProxy\\Adapter\\' . strtr(substr($file, strlen($source), -strlen('.php')), '/', '\\');
            if (!isset(self::PARENTS[$name]) || class_exists(self::PARENTS[$name])) {
                $this->assertSame(realpath($file), (new ReflectionClass($name))->getFileName());
            }
        }
    }
}
