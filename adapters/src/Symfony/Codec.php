<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\Cache\Marshaller\DefaultMarshaller;
use Symfony\Component\Cache\Marshaller\MarshallerInterface;

/**
 * The stored form of a Record: [value, metadata, is timed]. Older items have only the first two.
 *
 * A value that is marshalled, or has witnesses (see Storage), goes on with [Form, random id, number of witnesses].
 *
 * @internal
 */
final class Codec
{
    /** Symfony's default only serializes. The extension does that itself. */
    private readonly bool $marshals;

    public function __construct(private readonly ?MarshallerInterface $marshaller, private readonly Log $log)
    {
        $this->marshals = $marshaller !== null && $marshaller::class !== DefaultMarshaller::class;
    }

    /** @return list<mixed>|null Null if the marshaller refuses the value. */
    public function encode(string $name, Record $record, int $witnesses): ?array
    {
        $value = $record->value;
        if ($this->marshals && ($value = $this->marshal($name, $value)) === null) {
            return null;
        }
        $stored = [$value, $record->stored, $record->isTimed];
        if ($this->marshals || $witnesses) {
            array_push($stored, $this->marshals ? Form::Marshalled : Form::Plain, bin2hex(random_bytes(8)), $witnesses);
        }
        return $stored;
    }

    /** Null if this pool cannot read it. */
    public function decode(string $name, mixed $stored): ?Record
    {
        if (!is_array($stored) || !is_array($stored[1] ?? null)) {
            return null;
        }
        [$value, $metadata] = $stored;
        if (($stored[3] ?? Form::Plain) !== Form::Plain) {
            if (!$this->marshals) {
                return null;
            }
            try {
                $value = $this->marshaller->unmarshall($value);
            } catch (\Throwable $error) {
                $this->log->badValue('read', $name, $error);
                return null;
            }
        }
        return new Record($value, $metadata, $stored[2] ?? false);
    }

    /** For a value that the extension could not serialize. */
    public function refused(string $name, mixed $value, \Exception $error): void
    {
        if (!$this->marshals) {
            // In debug mode, Symfony's default marshaller throws for such a value.
            $this->marshaller?->marshall([$name => $value], $failed);
        }
        $this->log->badValue('save', $name, $error);
    }

    /** Tells one write of a key from another, where the value is marshalled or has witnesses. */
    public static function id(mixed $stored): string
    {
        return is_array($stored) ? $stored[4] ?? '' : '';
    }

    /**
     * @param list<mixed> $stored
     * @return list<string> The names of its witnesses.
     */
    public static function witnesses(array $stored): array
    {
        $names = [];
        for ($i = 0; $i < ($stored[5] ?? 0); $i++) {
            $names[] = "{{witness}}$stored[4].$i";
        }
        return $names;
    }

    private function marshal(string $name, mixed $value): ?string
    {
        $bytes = $error = null;
        try {
            $bytes = $this->marshaller->marshall([$name => $value], $failed)[$name] ?? null;
        } catch (\Exception $error) {
            // It is logged below.
        }
        if ($bytes === null) {
            $this->log->badValue('save', $name, $error);
        }
        return $bytes;
    }
}
