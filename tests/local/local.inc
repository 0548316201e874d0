<?php

require __DIR__ . '/../support/bootstrap.inc';

/** Runs a call, and describes its answer and how many round trips it made. */
function trips(callable $call): string
{
    $before = MC::stats()['request']['round_trips'];
    $answer = $call();
    return json_encode($answer) . ' in ' . MC::stats()['request']['round_trips'] - $before;
}
