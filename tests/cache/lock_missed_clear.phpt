--TEST--
Repairing a clear() that failed frees no lock
--FILE--
<?php

use McProxy\Tests\{ErrorLog, FaultyServer, Memcached};

use function McProxy\Tests\{patience, show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
$log = ErrorLog::capture();
$real = Memcached::start();
$cut = FaultyServer::before($real);
$far = new McProxy\Cache($cut->address());
$near = new McProxy\Cache($real->address());

$near->set('k', 'old');
$cut->refuse();
show('clear', $far->clear());
// For two seconds it may still take full effect.
usleep(2_200_000);
show('acquired', $near->lock('import', 600, 'me')->acquire());
$cut->heal();
waitFor('the clear to be repaired', fn () => [$far->get('other'), $near->get('k')][1] === null);
show('afterwards', $near->lock('import')->acquire(), $near->lock('import')->holder());
show('a clear that works', $far->clear(), $near->lock('import')->acquire());
?>
--EXPECT--
clear: false
acquired: true
afterwards: false "me"
a clear that works: true true
