<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** What a builder throws on purpose. */
final class QueryFailed extends \RuntimeException
{
    public const MESSAGE = 'the query failed';

    public function __construct()
    {
        parent::__construct(self::MESSAGE);
    }
}
