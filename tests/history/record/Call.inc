<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** One call to mcproxy, or one step of the site or the stage. Its times are on the clock of now(). */
final class Call
{
    /**
     * @param ?string $class the class of mcproxy that was called
     * @param list<string> $tags of a build: all that its values have, whenever they were named
     * @param ?string $asker of a build: the id of the call that was given the builder
     * @param ?string $parent the id of the call that was running when this one began
     * @param array<string, mixed> $values by key, what a read gave or a write or build made
     * @param bool $returned false if it threw, or if its worker was killed, which is then its end
     * @param bool $acknowledged of a write: it took effect. Of a change: all its invalidations did.
     * @param ?string $error what lastError() said of a server
     */
    public function __construct(
        public Verb $verb,
        public ?string $class = null,
        public array $keys = [],
        public array $tags = [],
        public array $options = [],
        public ?string $asker = null,
        public string $id = '',
        public string $host = '',
        public string $request = '',
        public ?string $parent = null,
        public float $start = 0.0,
        public float $end = INF,
        public array $values = [],
        public bool $returned = false,
        public bool $acknowledged = false,
        public ?string $error = null,
    ) {
    }

    public function worker(): string
    {
        return explode('.', $this->id)[0];
    }

    public function isDeferred(): bool
    {
        return $this->verb === Verb::Build && $this->parent !== $this->asker;
    }

    /** Whether this is a write that failed, and that its host has to repair. */
    public function isMissed(): bool
    {
        return $this->returned && !$this->acknowledged && $this->verb->writes() && $this->verb !== Verb::Add
            && $this->error !== null;
    }

    public function __toString(): string
    {
        $arguments = array_filter([
            implode(' ', $this->keys),
            $this->tags ? 'tags ' . implode(' ', $this->tags) : '',
            $this->options ? json_encode($this->options) : '',
        ]);
        $notes = array_filter([
            $this->parent !== null ? "in $this->parent" : '',
            $this->isDeferred() ? "deferred by $this->asker" : '',
            $this->outcome(),
            $this->error,
        ]);
        $name = ($this->class !== null ? "$this->class::" : '') . $this->verb->value;
        return rtrim("$name(" . implode(', ', $arguments) . ') ' . implode('; ', $notes));
    }

    private function outcome(): string
    {
        $text = static fn (mixed $value) => $value instanceof Value ? (string) $value : json_encode($value);
        return match (true) {
            !$this->returned => 'did not return',
            $this->verb->writes() => $this->acknowledged ? 'done' : 'not done',
            $this->values !== [] => 'gave ' . implode(', ', array_map($text, $this->values)),
            default => $this->verb->reads() ? 'missed' : '',
        };
    }
}
