<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** What a call does, whichever class it is made on and however many keys it has. */
enum Verb: string
{
    case Get = 'get';
    case Remember = 'remember';
    case Set = 'set';
    case Add = 'add';
    case Delete = 'delete';
    case Expire = 'expire';
    case DeleteTags = 'deleteTags';
    case ExpireTags = 'expireTags';
    case Clear = 'clear';
    case Increment = 'increment';
    case EndRequest = 'endRequest';

    /** A run of a builder. From here on the verbs are the site's and the stage's, not mcproxy's. */
    case Build = 'build';
    /** The invalidations that follow a new version of a row. */
    case Change = 'change';
    /** From after a lock was acquired until before its release. */
    case Hold = 'hold';
    /** The process sleeps, as it would for a query. */
    case Wait = 'wait';
    /** A host that has missed writes uses every server, over a second after it last did. */
    case FullRepair = 'full repair';
    /** Nothing changes any more, and a host reads every key until it is up to date or the time is up. */
    case Settle = 'settle';
    case Cut = 'cut';
    case Heal = 'heal';
    case Kill = 'kill';

    public function reads(): bool
    {
        return $this === self::Get || $this === self::Remember;
    }

    public function stores(): bool
    {
        return $this === self::Set || $this === self::Add;
    }

    public function expires(): bool
    {
        return $this === self::Expire || $this === self::ExpireTags;
    }

    public function invalidates(): bool
    {
        return $this->expires() || $this === self::Delete || $this === self::DeleteTags || $this === self::Clear;
    }

    public function writes(): bool
    {
        return $this->stores() || $this->invalidates();
    }
}
