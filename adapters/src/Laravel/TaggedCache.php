<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/** What Cache::tags() returns. */
final class TaggedCache extends \Illuminate\Cache\TaggedCache
{
    use FlexibleUnderLease;
    use RemembersUnderLease;
}
