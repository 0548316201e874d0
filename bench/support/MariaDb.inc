<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Process, Sandbox, Server};

/** An empty MariaDB that has only a Unix socket, and reads none of the system's configuration. */
final class MariaDb extends Server
{
    public static function start(): self
    {
        $socket = Sandbox::path('mariadb.sock');
        return new self([
            Process::find('mariadbd'), '--no-defaults', '--datadir=' . Sandbox::directory('mariadb'),
            "--socket=$socket", '--skip-networking', '--skip-grant-tables', '--user=' . trim(run('id', '-un')),
            '--innodb-flush-log-at-trx-commit=0', '--innodb-log-file-size=16M', '--skip-sync-frm',
        ], $socket, 0);
    }

    /** @return list<string> the values that the last statement gives */
    public function query(string $sql): array
    {
        $output = run(Process::find('mariadb'), '--no-defaults', "--socket=$this->host", '-N', '-e', $sql);
        return preg_split('/\s+/', $output, flags: PREG_SPLIT_NO_EMPTY);
    }

    /** The SELECT statements that have been run so far. */
    public function selects(): int
    {
        return (int) $this->query("SHOW GLOBAL STATUS LIKE 'Com_select'")[1];
    }

    /** Likewise the DO statements, which stand for a slow query. */
    public function sleeps(): int
    {
        return (int) $this->query("SHOW GLOBAL STATUS LIKE 'Com_do'")[1];
    }

    public function copy(string $from, string $to): void
    {
        $sql = "SET sql_mode = ''; CREATE DATABASE $to;";
        foreach ($this->query("SHOW TABLES IN $from") as $table) {
            $sql .= "CREATE TABLE $to.$table LIKE $from.$table; INSERT INTO $to.$table SELECT * FROM $from.$table;";
        }
        $this->query($sql);
    }
}
