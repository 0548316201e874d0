--TEST--
An invalidation wins over a build that is put off
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../cache/helpers.inc';

Memcached::start()->use();
$cache = new Cache();

$invalidations = [
    'nothing' => fn () => null,
    'deleteTags' => fn () => $cache->deleteTags(['p']),
    'expireTags' => fn () => $cache->expireTags(['p']),
    'clear' => fn () => $cache->clear(),
    'delete' => fn () => $cache->delete('page'),
    'expire' => fn () => $cache->expire('page'),
];
$late = function (McProxy\Build $build) {
    $build->tag('p');
    return 'captured';
};
foreach ($invalidations as $name => $invalidate) {
    $answers = [];
    foreach ([[fn () => 'captured', ['p']], [$late, []]] as [$build, $tags]) {
        $cache->set('page', 'old');
        $cache->expire('page');
        $cache->remember('page', 600, $build, tags: $tags, defer: true);
        $invalidate();
        Cache::endRequest();
        $answers[] = $cache->get('page');
    }

    // The invalidation comes while the same call builds its missing key.
    $cache->set('page', 'old');
    $cache->expire('page');
    $cache->delete('missing');
    $cache->rememberMulti(['page', 'missing'], 600, function (array $keys) use ($invalidate) {
        $keys === ['missing'] && $invalidate();
        return array_fill_keys($keys, 'captured');
    }, tags: ['p'], defer: true);
    Cache::endRequest();
    show($name, ...$answers, ...[$cache->get('page')]);
}
?>
--EXPECT--
nothing: "captured" "captured" "captured"
deleteTags: null null null
expireTags: null null null
clear: null null null
delete: null null null
expire: null null null
