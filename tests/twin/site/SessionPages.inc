<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** The pages of a site with logins. Each traces its session calls, and gives up if its session does not start. */
final class SessionPages
{
    public bool $started = false;
    /** The session as the page found it. */
    public array $found = [];
    /** Whether the page has done away with the id that it came with. */
    public bool $destroyed = false;

    public function __construct(private Trace $trace)
    {
    }

    public function serve(string $page): void
    {
        $this->started = $this->call('session_start', ...($page === 'peek' ? [['read_and_close' => true]] : []));
        if (!$this->started) {
            return;
        }
        $this->found = $_SESSION;
        match ($page) {
            'peek', 'poll' => null,
            'form' => $_SESSION['token'] = 'csrf',
            'submit' => isset($_SESSION['token']) && $_SESSION['user'] = 'ann',
            'login' => $_SESSION['user'] = 'ann',
            'tea', 'milk' => isset($_SESSION['user']) && $_SESSION['cart'][] = $page,
            'regenerate' => $this->destroyed = $this->call('session_regenerate_id', true),
            'logout' => $this->logOut(),
        };
        if (session_status() === PHP_SESSION_ACTIVE) {
            $this->call('session_write_close');
        }
    }

    /** Sites tell their user that it is logged out, whatever the result. */
    private function logOut(): void
    {
        $this->destroyed = true;
        $this->call('session_destroy');
    }

    private function call(string $function, mixed ...$arguments): bool
    {
        return $this->trace->record($function, static function () use ($function, $arguments): bool {
            try {
                return $function(...$arguments);
            } catch (\Error $error) {
                // As session_regenerate_id() throws, if it cannot open the new session.
                trigger_error($error->getMessage(), E_USER_WARNING);
                return false;
            }
        });
    }
}
