--TEST--
The history checker's model refuses a history that breaks any one guarantee, and accepts its nearest good twin
--FILE--
<?php
namespace McProxy\Tests\History;

require __DIR__ . '/bootstrap.inc';

const DOWN = 'connection refused';
const RAW = ['class' => 'Memcached'];

/** @param \Closure(Sketch, bool): mixed $history is told whether to be the bad one */
function judge(string $label, \Closure $history, Model $model = new Model(outageTtl: 5)): void
{
    $verdicts = [];
    foreach ([true, false] as $bad) {
        ($sketch = new Sketch())->call(Verb::Cut);
        $history($sketch, $bad);
        $verdicts[] = implode(', ', array_column($model->check(new History($sketch->calls)), 'kind')) ?: 'fine';
    }
    echo "$label: ", implode(' / ', $verdicts), "\n";
}

/** Gives a value that host a's workers have seen, and that a worker has then replaced. */
function replaced(Sketch $s, string $by = 'b1'): Value
{
    $s->on('a1')->get($old = $s->on('a2')->set('k'));
    $s->on($by)->set('k');
    $s->on('a1');
    return $old;
}

/** Gives a page that host a built from its outage store's price, after host b had changed that. */
function pageOfAnOutage(Sketch $s): Value
{
    $price = $s->build('price', error: DOWN);
    $s->on('b1')->change(fn () => [$s->write(Verb::Delete, 'price'), $s->write(Verb::Delete, 'page')]);
    return $s->on('a1')->build('page', fn () => $s->remember($price, error: DOWN));
}

/** Gives a value of a batch, during which another worker may have read it, and has then written. */
function setAround(Sketch $s, bool $isRead, \Closure $write): Value
{
    return $s->write(Verb::Set, ...RAW, keys: ['k', 'other'], inside: function (Call $batch) use ($s, $isRead, $write) {
        $value = $batch->values['k'] = new Value('k', $batch->id);
        $s->meanwhile('b1', fn () => [$isRead && $s->get($value, ...RAW), $write()]);
    })->values['k'];
}

judge('a value of another key', function (Sketch $s, bool $bad) {
    $s->get('k', values: ['k' => $s->set($bad ? 'other' : 'k')]);
});
judge('a value that is no value', fn (Sketch $s, bool $bad) => $s->get('k', values: $bad ? ['k' => 'junk'] : []));
judge('an error without a cut', fn (Sketch $s, bool $bad) => $s->on($bad ? 'b1' : 'a1')->get('k', error: DOWN));

judge('a read after a set, or during it', function (Sketch $s, bool $bad) {
    $old = $s->set('k');
    $s->set('k', inside: fn () => $bad || $s->meanwhile('b1', fn () => $s->get($old)));
    $bad && $s->on('b1')->get($old);
});
judge('its tag, or another', function (Sketch $s, bool $bad) {
    $old = $s->build('k', tags: ['t']);
    $s->write(Verb::DeleteTags, tags: [$bad ? 't' : 'u']);
    $s->remember($old);
});
judge('clear, of Cache or of MC', function (Sketch $s, bool $bad) {
    $old = $s->set('k', class: $class = $bad ? 'Cache' : 'MC');
    $s->write(Verb::Clear);
    $s->get($old, class: $class);
});
judge('a stale value from get', function (Sketch $s, bool $bad) {
    $old = $s->set('k');
    $s->write(Verb::Expire, 'k');
    $s->get($old, class: $bad ? 'Cache' : 'MC');
});
judge('a stale value with stale: 0', function (Sketch $s, bool $bad) {
    $old = $s->build('k', tags: ['t']);
    $s->write(Verb::ExpireTags, tags: ['t']);
    $s->remember($old, options: $bad ? ['stale' => 0] : []);
});
judge('a killed writer promises nothing', function (Sketch $s, bool $bad) {
    $old = $s->set('k');
    $s->write(Verb::Delete, 'k', returned: $bad, acknowledged: $bad);
    $s->on('b1')->get($old);
});

judge('a delete during a build', function (Sketch $s, bool $bad) {
    $s->get($s->build('k', fn () => $s->meanwhile('b1', fn () => $s->write(Verb::Delete, $bad ? 'k' : 'other'))));
});
judge('a delete before a deferred build, or during its remember', function (Sketch $s, bool $bad) {
    $delete = fn () => $s->meanwhile('b1', fn () => $s->write(Verb::Delete, 'k'));
    $asker = $s->remember($s->build('k'), inside: $bad ? null : $delete);
    $bad && $delete();
    $s->get($s->buildDeferred($asker));
});
judge('deferring inside a builder', function (Sketch $s, bool $bad) {
    $price = $s->build('price');
    $bad ? $s->build('page', fn () => $s->remember($price)) : $s->remember($price);
    $s->buildDeferred(end($s->calls));
});

$copies = new Model(localTtl: 1);
judge('a copy past local_ttl', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $s->after($bad ? 1.1 : 0.9)->get($old);
}, $copies);
judge("a copy after its own host's write", fn (Sketch $s, bool $bad) => $s->get(replaced($s, $bad ? 'a2' : 'b1')), $copies);
judge('a copy inside a builder', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $bad ? $s->build('page', fn () => $s->get($old)) : $s->get($old);
}, $copies);
judge('a copy from before a lock, or after it', function (Sketch $s, bool $bad) {
    $s->write(Verb::Add, 'first lock');
    $old = replaced($s);
    $s->write(Verb::Add, 'second lock', acknowledged: $bad);
    $s->get($old);
}, $copies);

$guesses = new Model(prefetch: 1);
judge('a guess after a wait', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $bad && $s->call(Verb::Wait);
    $s->get($old);
}, $guesses);
judge('a guess after an exchange', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $bad && $s->set('other');
    $s->get($old);
}, $guesses);
judge('a guess from another request', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $s->on($bad ? 'a3' : 'a1')->get($old);
}, $guesses);
judge("a guess after the request's own write", fn (Sketch $s, bool $bad) => $s->get(replaced($s, $bad ? 'a1' : 'a2')), $guesses);
judge('a copy and a guess added up', function (Sketch $s, bool $bad) {
    $old = replaced($s);
    $s->after($bad ? 1.1 : 0.9)->get($old);
}, new Model(localTtl: 1, prefetch: 1));

judge('a value past outage_ttl', function (Sketch $s, bool $bad) {
    $old = $s->build('k', error: DOWN);
    $s->on('b1')->write(Verb::Delete, 'k');
    $s->on('a1')->after($bad ? 5.1 : 4.9)->remember($old, error: DOWN);
});
judge("an outage store's value after the outage", function (Sketch $s, bool $bad) {
    $old = $s->build('k', error: DOWN);
    $s->on('b1')->write(Verb::Delete, 'k');
    $s->on('a1')->remember($old, error: $bad ? null : DOWN);
});
judge('a missed write, on its own host', function (Sketch $s, bool $bad) {
    $old = $s->set('k');
    $s->write(Verb::Delete, 'k', error: DOWN);
    $s->on($bad ? 'a2' : 'b1')->get($old);
});
judge('a missed write, after a full repair', function (Sketch $s, bool $bad) {
    $old = $s->set('k');
    $s->write(Verb::Delete, 'k', error: DOWN);
    $bad && $s->call(Verb::FullRepair);
    $s->on('b1')->get($old);
});

judge('a page of a stale price', function (Sketch $s, bool $bad) {
    $price = $s->build('price');
    $s->change(fn () => [$s->write(Verb::Expire, 'price'), $s->write(Verb::Expire, 'page')]);
    $page = $s->build('page', fn () => $s->remember($price));
    $bad ? $s->get($page) : $s->remember($page);
});
judge('a page of an outage, as fresh', function (Sketch $s, bool $bad) {
    $page = pageOfAnOutage($s);
    $s->on('b1')->after($bad ? 5.1 : 4.9)->get($page);
});
judge('a page of that page', function (Sketch $s, bool $bad) {
    $page = pageOfAnOutage($s);
    $book = $s->on('b1')->build('book', fn () => $s->get($page));
    $bad ? $s->after(6)->get($book) : $s->after(6)->remember($book);
});
judge('stale for good', function (Sketch $s, bool $bad) {
    $old = $s->build('k');
    $s->change(fn () => $s->write(Verb::Expire, 'k'), acknowledged: $bad);
    $s->call(Verb::Settle, fn () => $s->remember($old));
});

judge('a miss after a set', function (Sketch $s, bool $bad) {
    $s->set('k');
    $bad || $s->write(Verb::Delete, 'k');
    $s->get('k');
});
judge('a lock that is taken twice', function (Sketch $s, bool $bad) {
    $s->write(Verb::Add, 'k');
    $s->on('b1')->write(Verb::Add, 'k', acknowledged: $bad);
});
judge('a build over a set', function (Sketch $s, bool $bad) {
    $s->set('k', tags: ['t']);
    $s->write(Verb::ExpireTags, tags: [$bad ? 'u' : 't']);
    $s->build('k');
});
judge('repairing at the cost of a later write', function (Sketch $s, bool $bad) {
    $s->set('k', error: DOWN);
    $s->on('b1')->after($bad ? 2.1 : 1.9)->set('k');
    $s->get('k');
});
judge("a set after another host's clear", function (Sketch $s, bool $bad) {
    $s->write(Verb::Clear);
    $s->on('b1')->after($bad ? 1.1 : 0.9)->set('k');
    $s->get('k');
});

judge('a voided result for a caller that began after the delete, or before it', function (Sketch $s, bool $bad) {
    $delete = fn () => $s->meanwhile('b2', fn () => $s->write(Verb::DeleteTags, tags: ['t']));
    $result = $s->build('k', tags: ['t'], work: function () use ($s, $bad, $delete, &$waiter) {
        $bad && $delete();
        $s->meanwhile('b1', function () use ($s, &$waiter) {
            $waiter = $s->call(Verb::Remember, class: 'Cache', keys: ['k']);
        });
        $bad || $delete();
    });
    [$waiter->values, $waiter->end] = [['k' => $result], INF];
});

judge('a set that is back after a delete, or that nobody had seen before it', function (Sketch $s, bool $bad) {
    $s->get(setAround($s, $bad, fn () => $s->write(Verb::Delete, 'k', ...RAW)), ...RAW);
});
judge('a set that is back after another, or after a refused add', function (Sketch $s, bool $bad) {
    $write = fn () => $s->write($bad ? Verb::Set : Verb::Add, 'k', ...RAW, acknowledged: $bad);
    $s->get(setAround($s, true, $write), ...RAW);
});
judge('a failed set that lands again, or only late', function (Sketch $s, bool $bad) {
    $value = $s->set('k', ...RAW, error: DOWN);
    $bad && $s->on('b1')->get($value, ...RAW);
    $s->on('b1')->write(Verb::Delete, 'k', ...RAW);
    $s->get($value, ...RAW);
});
judge('a key that goes twice, for one delete or for two', function (Sketch $s, bool $bad) {
    $s->set('k', ...RAW);
    $refill = fn () => [$s->get('k', ...RAW), $s->set('k', ...RAW), $bad || $s->write(Verb::Delete, 'k', ...RAW)];
    $s->write(Verb::Delete, ...RAW, keys: ['k', 'other'], inside: fn () => $s->meanwhile('b1', $refill));
    $s->get('k', ...RAW);
});

judge('repairing long after, for a stamped item or a raw one', function (Sketch $s, bool $bad) {
    $s->write(Verb::Delete, 'k', class: $class = $bad ? 'MC' : 'Memcached', error: DOWN);
    $s->on('b1')->after(3)->set('k', class: $class);
    $s->on('a1')->get('k', class: $class);
});
judge("repairing a raw item at the cost of its own host's write, or another's", function (Sketch $s, bool $bad) {
    $s->write(Verb::Delete, 'k', ...RAW, error: DOWN);
    $s->on($bad ? 'a2' : 'b1')->after(3)->set('k', ...RAW);
    $s->get('k', ...RAW);
});
judge('repairing a raw item again, after its host has used it or another', function (Sketch $s, bool $bad) {
    $s->write(Verb::Delete, 'k', ...RAW, error: DOWN);
    $s->get($bad ? 'k' : 'other', ...RAW);
    $s->on('b1')->after(3)->set('k', ...RAW);
    $s->get('k', ...RAW);
});
judge('repairing a raw item again, after a full repair', function (Sketch $s, bool $bad) {
    $s->write(Verb::Delete, 'k', ...RAW, error: DOWN);
    $bad && $s->call(Verb::FullRepair);
    $s->on('b1')->after(3)->set('k', ...RAW);
    $s->get('k', ...RAW);
});
judge("a missed delete of another request's add, or of its own", function (Sketch $s, bool $bad) {
    $add = $s->on($bad ? 'a2' : 'a1')->write(Verb::Add, 'k', ...RAW);
    $s->on('a1')->write(Verb::Delete, 'k', ...RAW, error: DOWN);
    $s->get($add->values['k'] = new Value('k', $add->id), ...RAW);
});

$step = fn (Sketch $s, int $count, mixed ...$fields) => $s->write(Verb::Increment, 'n', ...$fields, values: [$count]);
judge('a step that is lost', fn (Sketch $s, bool $bad) => [$step($s, 1), $step($s, $bad ? 1 : 2)]);
judge('a step that counts twice, or one of a killed worker', function (Sketch $s, bool $bad) use ($step) {
    $bad || $step($s, 0, acknowledged: false, returned: false);
    $step($s, 2);
});
judge('one count for two steps', function (Sketch $s, bool $bad) use ($step) {
    $step($s, 1, inside: fn () => $s->meanwhile('b1', fn () => $step($s, $bad ? 1 : 2)));
});
judge('two holders of one lock, or of two', function (Sketch $s, bool $bad) {
    $hold = fn (string $lock, ?\Closure $inside = null) => $s->call(Verb::Hold, $inside, options: compact('lock'));
    $hold('a', fn () => $s->meanwhile('b1', fn () => $hold($bad ? 'a' : 'b')));
    $hold('a');
});

$sketch = new Sketch();
$sketch->get(replaced($sketch));
echo "\n", (new Model())->check(new History($sketch->calls))[0];
?>
--EXPECT--
a value of another key: foreign / fine
a value that is no value: foreign / fine
an error without a cut: failed / fine
a read after a set, or during it: outdated / fine
its tag, or another: outdated / fine
clear, of Cache or of MC: outdated / fine
a stale value from get: outdated / fine
a stale value with stale: 0: outdated / fine
a killed writer promises nothing: outdated / fine
a delete during a build: overtaken / fine
a delete before a deferred build, or during its remember: overtaken / fine
deferring inside a builder: put off / fine
a copy past local_ttl: outdated / fine
a copy after its own host's write: outdated / fine
a copy inside a builder: outdated / fine
a copy from before a lock, or after it: outdated / fine
a guess after a wait: outdated / fine
a guess after an exchange: outdated / fine
a guess from another request: outdated / fine
a guess after the request's own write: outdated / fine
a copy and a guess added up: outdated / fine
a value past outage_ttl: outdated / fine
an outage store's value after the outage: outdated / fine
a missed write, on its own host: unrepaired / fine
a missed write, after a full repair: unrepaired / fine
a page of a stale price: nested / fine
a page of an outage, as fresh: nested / fine
a page of that page: nested / fine
stale for good: unsettled / fine
a miss after a set: lost / fine
a lock that is taken twice: lost / fine
a build over a set: lost / fine
repairing at the cost of a later write: lost / fine
a set after another host's clear: lost / fine
a voided result for a caller that began after the delete, or before it: overtaken / fine
a set that is back after a delete, or that nobody had seen before it: twice / fine
a set that is back after another, or after a refused add: twice / fine
a failed set that lands again, or only late: twice / fine
a key that goes twice, for one delete or for two: twice / fine
repairing long after, for a stamped item or a raw one: lost / fine
repairing a raw item at the cost of its own host's write, or another's: lost / fine
repairing a raw item again, after its host has used it or another: lost / fine
repairing a raw item again, after a full repair: lost / fine
a missed delete of another request's add, or of its own: unrepaired / fine
a step that is lost: step lost / fine
a step that counts twice, or one of a killed worker: step doubled / fine
one count for two steps: count shared / fine
two holders of one lock, or of two: lock shared / fine

outdated: a1.4 got k of a2.1 after b1.3
    0.000 to    0.500 ms  a2.1      Cache::set(k) done
    2.000 to    2.500 ms  b1.3      Cache::set(k) done
    3.000 to    3.500 ms  a1.4      Cache::get(k) gave k of a2.1
