<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Rows that have nothing but a version, which is the size of a file. So there is no lock for a kill to leave. */
final class Database
{
    /** @var array<string, resource> */
    private array $files = [];

    public function __construct(private string $directory)
    {
    }

    public function version(int $row): int
    {
        return $this->size("row-$row");
    }

    /** Gives the new version, or a later one if another writer is just as quick. */
    public function update(int $row): int
    {
        fwrite($this->file("row-$row", 'a'), '.');
        return $this->version($row);
    }

    /** Notes that everything older than a version has been invalidated. */
    public function publish(int $row, int $version): void
    {
        fseek($file = $this->file("published-$row", 'c'), $version - 1);
        fwrite($file, '.');
    }

    public function published(int $row): int
    {
        return $this->size("published-$row");
    }

    public function countRequest(): void
    {
        fwrite($this->file('requests', 'a'), '.');
    }

    public function requests(): int
    {
        return $this->size('requests');
    }

    private function size(string $name): int
    {
        return fstat($this->file($name, 'a'))['size'];
    }

    /** @return resource */
    private function file(string $name, string $mode)
    {
        return $this->files["$name $mode"] ??= fopen("$this->directory/$name", $mode);
    }
}
