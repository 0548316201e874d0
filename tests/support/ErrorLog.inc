<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** PHP's error log, which is where the extension reports outages. Workers started later write to it too. */
final class ErrorLog
{
    private int $offset = 0;

    private function __construct(private string $path)
    {
    }

    public static function capture(): self
    {
        $log = new self(Sandbox::file('error.log'));
        ini_set('error_log', $log->path);
        return $log;
    }

    /** @return list<string> the lines since the last call, without their timestamps, or the callers of failing keys */
    public function lines(bool $withCallers = false): array
    {
        $text = file_get_contents($this->path, offset: $this->offset);
        $this->offset += strlen($text);
        if (!$withCallers) {
            $text = preg_replace('/(mcproxy: Key .*), at (.+:\d+|the end of the request)$/m', '$1', $text);
        }
        return preg_split('/\n/', preg_replace('/^\[\d\d-[^]]+] /m', '', $text), flags: PREG_SPLIT_NO_EMPTY);
    }
}
