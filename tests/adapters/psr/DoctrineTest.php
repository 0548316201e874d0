<?php

declare(strict_types=1);

use McProxy\Tests\{Php, Sandbox, Workers};

/** Doctrine's result cache only calls getItem() and save(), so it is the guard that protects it. */
final class DoctrineTest extends PHPUnit\Framework\TestCase
{
    private const CONNECT = '
        require $autoload;
        require "Doctrine/DBAL/autoload.php";
        $configuration = new Doctrine\DBAL\Configuration();
        $configuration->setResultCache($isSymfony
            ? new McProxy\Adapter\Symfony\Adapter($namespace)
            : new McProxy\Adapter\Pool(new McProxy\Cache(namespace: $namespace)));
        $settings = ["driver" => "pdo_sqlite", "memory" => true];
        $GLOBALS["database"] = Doctrine\DBAL\DriverManager::getConnection($settings, $configuration);
        $GLOBALS["database"]->getNativeConnection()->sqliteCreateFunction("slow", function ($value) {
            file_put_contents($GLOBALS["queries"], "x", FILE_APPEND);
            usleep(200000);
            return $value;
        });
    ';
    private const QUERY = '
        $GLOBALS["queries"] = $queries;
        $profile = new Doctrine\DBAL\Cache\QueryCacheProfile(60, $key);
        return $GLOBALS["database"]->executeCacheQuery("SELECT slow(?)", [$value], [], $profile)->fetchOne();
    ';

    /**
     * @testWith [false]
     *           [true]
     */
    public function testAMissingResultIsQueriedOnceIn32Processes(bool $isSymfony): void
    {
        $ini = ['mcproxy.guard_misses' => '20ms', 'mcproxy.local_file' => Sandbox::path('host')];
        $workers = new Workers(32, new Php(['mcproxy', 'pdo', 'pdo_sqlite'], $ini));
        $where = ['autoload' => __DIR__ . '/../autoload.inc', 'namespace' => 'doctrine'];
        $workers->run(self::CONNECT, $where + compact('isSymfony'));

        // Doctrine's own keys are digests, and a program may name its own.
        foreach ([[null, null], ['report_1', 'report_2']] as [$first, $key]) {
            // The host learns from one query how long those with such a key take.
            $workers->all[0]->run(self::QUERY, ['key' => $first, 'value' => 'a', 'queries' => Sandbox::file('first')]);

            $queries = Sandbox::file('queries');
            $answers = $workers->run(self::QUERY, ['value' => 'b'] + compact('key', 'queries'));
            $this->assertSame([1, ['b' => 32]], [filesize($queries), array_count_values($answers)]);
        }
        $workers->close();
    }
}
