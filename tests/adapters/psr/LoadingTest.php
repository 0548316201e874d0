<?php

declare(strict_types=1);

/** PHP checks a class against its interfaces and its parent as it loads it. */
final class LoadingTest extends PHPUnit\Framework\TestCase
{
    public function testEveryAdapterLoads(): void
    {
        require_once 'Symfony/Bundle/FrameworkBundle/autoload.php';
        require_once 'Illuminate/autoload.php';

        $source = __DIR__ . '/../../../adapters/src/';
        foreach (glob("$source{,*/}*.php", GLOB_BRACE) as $file) {
            $name = 'McProxy\\Adapter\\' . strtr(substr($file, strlen($source), -strlen('.php')), '/', '\\');
            $this->assertSame(realpath($file), (new ReflectionClass($name))->getFileName());
        }
    }
}
