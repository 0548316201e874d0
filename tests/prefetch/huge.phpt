--TEST--
A huge value is not fetched in vain again and again, and fails no request that has no room for it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\{keysRead, show};

require __DIR__ . '/prefetch.inc';

$server = Memcached::start('-I', '16m')->use();
$server->client()->set('first', 'value');
$site = new Site();
$both = '$plain = plain(); $plain->get("first"); $plain->get("huge");';
$one = '$plain = plain(); return [$plain->get("first"), $plain->lastError()];';
$inVain = fn () => keysRead($server, fn () => $site->request($one)) - 1;

$server->client()->set('huge', str_repeat('x', 900000));
$site->learn($both);
show('huge from the start', $inVain());

$server->client()->set('huge', 'small');
$site->learn($both);
$server->client()->set('huge', str_repeat('x', 900000));
show('grown', $inVain());
$site->learn($one);
show('and no longer read', $inVain());

$server->client()->set('huge', 'small');
$site->learn($both);
$server->client()->set('huge', str_repeat('x', 900000));
$site->learn($both);
show('grown, and still read', $inVain());

$server->client()->set('huge', 'small');
$site->learn($both);
$server->client()->set('huge', str_repeat('x', 12 << 20));
$site->ini['memory_limit'] = '8M';
show('past the memory limit', ...$site->request($one));
?>
--EXPECT--
huge from the start: 0
grown: 1
and no longer read: 0
grown, and still read: 0
past the memory limit: "value" null
