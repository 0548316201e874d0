--TEST--
Laravel serves an expired value only if asked, and ends the request between jobs and Octane's requests
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use Illuminate\Queue\Events\{JobProcessed, Looping};
use Illuminate\Support\Facades\{Cache, Event};
use McProxy\Tests\{ErrorLog, Laravel, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Laravel.inc';

$server = Memcached::start()->use();
ErrorLog::capture();
Laravel::boot([
    'plain' => ['driver' => 'mcproxy'],
    'lenient' => ['driver' => 'mcproxy', 'stale' => '600', 'stale_if_error' => 'true'],
    'deferred' => ['driver' => 'mcproxy', 'stale' => 600, 'defer' => true],
]);
[$lenient, $deferred] = [Cache::store('lenient'), Cache::store('deferred')];

foreach (['plain', 'failing', 'job', 'octane'] as $key) {
    $lenient->remember($key, 1, fn () => 'old');
}
waitFor('the expiry', fn () => Cache::missing('octane'));

show('not asked', Cache::remember('plain', 600, fn () => 'new'));
show('builder throws', $lenient->remember('failing', 600, fn () => throw new Exception()), $lenient->get('failing'));

show('deferred', $deferred->remember('job', 600, fn () => 'new'));
Event::dispatch(new JobProcessed('sync', null));
show('after a job within the request', Cache::get('job'));
show('between jobs', Event::until(new Looping('redis', 'default')), Cache::get('job'));

show('deferred', $deferred->remember('octane', 600, fn () => 'new'));
Event::dispatch('Laravel\Octane\Events\RequestTerminated');
show('after the request', Cache::get('octane'));
?>
--EXPECT--
not asked: "new"
builder throws: "old" null
deferred: "old"
after a job within the request: null
between jobs: null "new"
deferred: "old"
after the request: "new"
