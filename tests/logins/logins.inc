<?php

/** What the tests of logins share. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../faults/faults.inc';

const PASSWORD = 'correct-horse';

function guardedServer(): Memcached
{
    return Memcached::start('-Y', Sandbox::file('users', 'shop:' . PASSWORD . "\nblog:other:secret\n"));
}

function logIn(string $username = 'shop', string $password = PASSWORD): void
{
    ini_set('mcproxy.username', $username);
    ini_set('mcproxy.password', $password);
}
