<?php

declare(strict_types=1);

echo json_encode([getmypid(), MC::stats()]);
