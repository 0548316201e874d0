<?php

declare(strict_types=1);

namespace McProxy\Adapter;

/**
 * Keys to values. Unlike an array, it gives the key "7" as a string when it is iterated.
 *
 * @internal
 * @extends \ArrayObject<string|int, mixed>
 */
final class Values extends \ArrayObject
{
    /** @return \Generator<string, mixed> */
    public function getIterator(): \Generator
    {
        foreach ($this->getArrayCopy() as $key => $value) {
            yield (string) $key => $value;
        }
    }
}
