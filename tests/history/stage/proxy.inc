<?php

/** The process of a DefectiveProxy. Its arguments are its own port, the server's, and the name of a Defect. */

declare(strict_types=1);

namespace McProxy\Tests\History;

require __DIR__ . '/Defect.inc';

/** Takes the complete commands from the start of a client's bytes, and gives them as rewritten. */
function takeCommands(string &$bytes, Defect $defect): string
{
    $commands = '';
    while (($line = strstr($bytes, "\r\n", true)) !== false) {
        $hasData = preg_match('/^(?:set|add|cas|replace|append|prepend) \S+ \S+ \S+ (\d+)/', $line, $match);
        $rest = $hasData ? (int) $match[1] + 4 : 2;
        if (strlen($bytes) < strlen($line) + $rest) {
            break;
        }
        $commands .= $defect->rewrite($line) . substr($bytes, strlen($line), $rest);
        $bytes = substr($bytes, strlen($line) + $rest);
    }
    return $commands;
}

[, $port, $serverPort, $name] = $argv;
$defect = constant(Defect::class . "::$name");
stream_context_set_default(['socket' => ['tcp_nodelay' => true]]);
$listener = stream_socket_server("tcp://127.0.0.1:$port");
// By a socket's number: the socket, the one that it is joined to, and for a client what has not been passed on yet.
$sockets = $partners = $pending = [];

while (true) {
    $readable = [$listener, ...$sockets];
    stream_select($readable, $none, $none, null);
    foreach ($readable as $socket) {
        $id = (int) $socket;
        if ($socket === $listener) {
            $client = stream_socket_accept($listener);
            $server = stream_socket_client("tcp://127.0.0.1:$serverPort");
            $sockets += [(int) $client => $client, (int) $server => $server];
            $partners += [(int) $client => $server, (int) $server => $client];
            $pending[(int) $client] = '';
        } elseif (($bytes = (string) stream_socket_recvfrom($socket, 65536)) === '') {
            stream_socket_shutdown($partners[$id], STREAM_SHUT_RDWR);
            unset($sockets[$id], $partners[$id], $pending[$id]);
        } elseif (isset($pending[$id])) {
            $pending[$id] .= $bytes;
            fwrite($partners[$id], takeCommands($pending[$id], $defect));
        } else {
            fwrite($partners[$id], $bytes);
        }
    }
}
