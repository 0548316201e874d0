<?php

declare(strict_types=1);

namespace McProxy\Tests;

final class Response
{
    /** @param array<string, string> $headers by lower-case name */
    public function __construct(
        public readonly int $status,
        public readonly array $headers,
        public readonly string $body,
    ) {
    }

    public static function parse(string $bytes): self
    {
        [$head, $body] = explode("\r\n\r\n", $bytes, 2) + [1 => null];
        if ($body === null) {
            throw new \RuntimeException("Not an HTTP response: \"$bytes\"");
        }
        preg_match_all('/^([\w-]+): (.*?)\r?$/m', $head, $fields);
        return new self((int) substr($head, 9, 3), array_change_key_case(array_combine($fields[1], $fields[2])), $body);
    }
}
