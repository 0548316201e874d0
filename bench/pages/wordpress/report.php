<?php

/** A plugin's slow transient. Each build makes one query that can be told from WordPress's own. */

declare(strict_types=1);

require __DIR__ . '/load.php';

if (isset($_GET['expire'])) {
    delete_transient('report');
} else {
    if (($report = get_transient('report')) === false) {
        $wpdb->query('DO SLEEP(0.3)');
        set_transient('report', $report = 'The report', 3600);
    }
    echo $report;
}
