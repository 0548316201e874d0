--TEST--
A site with more keys than its server has credit for knows each page after two views
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

const PAGE = 'array_map(MC::get(...), range(30 * $page + 1, 30 * $page + 30)); return ahead()[1];';

$server = Memcached::start()->use();
MC::set(array_fill_keys(range(1, 30 * 14), 'value'));
$site = new Site();
$view = fn (int $page): int => $site->request(PAGE, ['page' => $page]);

// The first pages use the credit up. Two of them are then read backwards, which runs up a debt.
array_map($view, range(0, 11));
$site->request('array_map(MC::get(...), [...range(30, 1), ...range(60, 31)]);');

foreach ([12, 13] as $page) {
    $used = array_map($view, [$page, $page, $page]);
    show("page $page", $used[0], $used[1], $used[2] >= 25);
}
?>
--EXPECT--
page 12: 0 0 true
page 13: 0 0 true
