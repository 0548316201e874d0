<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Memcached;
use McProxy\Tests\SessionNode;

use function McProxy\Tests\now;
use function McProxy\Tests\waitFor;

/** One plan of sessions on one side, with servers, links and a PHP-FPM of its own. */
final class SessionPlay
{
    /** A request that healthy servers keep waiting for so many seconds is behind a lock that nobody will free. */
    private const LOCKED_OUT = 1.5;
    /** Seconds between a visitor's two requests in a pause. */
    private const HEAD_START = 0.01;

    /** @var list<Memcached> */
    private array $servers = [];
    /** @var list<Link> */
    private array $links = [];
    private Site $site;

    public function __construct(private SessionPlan $plan, private string $handler, string $side)
    {
        $path = [];
        for ($i = 0; $i < $plan->servers; $i++) {
            $this->links[] = $link = new Link($this->servers[] = Memcached::start('-t', '1'));
            $path[] = ($handler === 'memcache' ? 'tcp://' : '') . "127.0.0.1:$link->port";
        }
        $this->site = new Site(ucfirst($handler), $side, $this->links, workers: 2 * Trouble::VISITS, ini: [
            'session.save_handler' => $handler,
            'session.save_path' => implode(',', $path),
            'session.use_strict_mode' => (int) $plan->isStrict,
        ]);
        array_map(static fn (Link $link) => $link->open(), $this->links);
    }

    /** As Play::run(). */
    public function run(): array|false
    {
        $outcomes = [];
        foreach ($this->plan->troubles as $trouble) {
            if (!$more = $this->endure($trouble)) {
                return false;
            }
            $outcomes += $more;
        }
        return $outcomes;
    }

    private function endure(Trouble $trouble): array|false
    {
        $browsers = array_map($this->arrive(...), array_column($trouble->visits, 'workload'));
        $firstIds = array_column($browsers, 'id');
        $end = $this->visit($trouble, $browsers);
        $lockedOut = $this->settle($browsers);
        $acts = array_column($browsers, 'history');

        // Each visitor looks at once, and again when the site has recovered. Then any id that it gave up is tried.
        $lockedOut += $this->look($browsers);
        $this->site->recover();
        $lockedOut += $this->audit($browsers);
        $replays = [];
        foreach (array_diff_assoc($firstIds, array_column($browsers, 'id')) as $i => $id) {
            $replays[$i] = new Browser($this->site, $id);
        }
        $this->audit($replays);

        $outcomes = [];
        foreach ($trouble->visits as $i => $visit) {
            if (!$trouble->wasOnTime($visit, $acts[$i][0]['calls'], $end)) {
                return false;
            }
            [$looks, $replayed] = [array_slice($browsers[$i]->history, count($acts[$i])), $replays[$i]->history ?? []];
            $harms = $visit->workload->judge($acts[$i], $looks, $replayed);
            $outcomes[$visit->workload->key] = $this->describe($trouble, $visit) + [
                'harms' => isset($lockedOut[$i]) ? [...$harms, Harm::StuckLock] : $harms,
                'trace' => self::trace([...$acts[$i], ...$looks, ...$replayed], $end),
            ];
        }
        return $outcomes;
    }

    /** Comes as a new visitor until the site gives an id whose session and lock are where the plan wants them. */
    private function arrive(Visitor $visitor): Browser
    {
        $browser = null;
        waitFor("an id for $visitor->key", function () use ($visitor, &$browser): bool {
            $browser = new Browser($this->site);
            $browser->open($visitor::ARRIVAL);
            [$response] = $browser->receive();
            if (!$response['started'] || $response['warnings']) {
                throw new \RuntimeException("On healthy servers, $visitor->key met " . json_encode($response));
            }
            return $response['ports'] === [$this->links[$visitor->home]->port];
        });
        if (!$this->servers[$visitor->home]->client()->get(SessionNode::item($this->handler, $browser->id))) {
            throw new \RuntimeException("The session of $visitor->key is not where Placement has it");
        }
        $browser->history = [];
        return $browser;
    }

    /** A visitor's first request may have made calls before the trouble. Its second begins as the first goes on. */
    private function visit(Trouble $trouble, array $browsers): float
    {
        $releases = [];
        foreach ($trouble->visits as $i => $visit) {
            foreach ($visit->workload::PAGES as $n => $page) {
                $releases[$i][] = $browsers[$i]->open($page, $n === 0 ? $visit->healthyCalls : 0);
            }
        }
        $begin = function (Visit $visit, int $i) use ($trouble, $browsers, $releases): void {
            foreach ($releases[$i] as $n => $release) {
                $release();
                if ($trouble->kind !== 'pause') {
                    // Nothing waits for a refused connection, so the order of events can be made certain.
                    $browsers[$i]->isAnsweredBy(now() + Plan::BEAT, $n + 1);
                } elseif (isset($releases[$i][$n + 1])) {
                    $this->site->idleUntil(now() + self::HEAD_START);
                }
            }
        };
        return $trouble->strike($this->servers[0], $this->links[0], $this->site, $begin);
    }

    /** Each browser polls. Gives what settle() does. */
    private function look(array $browsers): array
    {
        array_map(static fn (Browser $browser) => $browser->open('poll'), $browsers);
        return $this->settle($browsers);
    }

    /** As look(), but a browser that gets an error page is locked out too, and looks again without its lock. */
    private function audit(array $browsers): array
    {
        $lockedOut = $this->look($browsers);
        $refused = array_filter($browsers, static fn (Browser $browser) => !end($browser->history)['started']);
        $this->expireLocks($refused);
        $this->look($refused);
        return $lockedOut + $refused;
    }

    /** Receives every response, and gives the browsers that got theirs only when their locks had expired. */
    private function settle(array $browsers): array
    {
        $limit = now() + self::LOCKED_OUT;
        $lockedOut = array_filter($browsers, static fn (Browser $browser) => !$browser->isAnsweredBy($limit));
        $this->expireLocks($lockedOut);
        array_map(static fn (Browser $browser) => $browser->receive(), $browsers);
        return $lockedOut;
    }

    /** Does what the servers would do in 15 or 30 s. */
    private function expireLocks(array $browsers): void
    {
        foreach ($browsers as $browser) {
            foreach ($this->servers as $server) {
                $server->client()->delete(SessionNode::lock($this->handler, $browser->id));
            }
        }
    }

    private function describe(Trouble $trouble, Visit $visit): array
    {
        ['when' => $when, 'story' => $story] = $trouble->describe($visit);
        return [
            'when' => "$when, 1 of {$this->plan->servers}",
            'story' => "$story, at home on server " . ($visit->workload->home + 1) . " of {$this->plan->servers}"
                . ($this->plan->isStrict ? ', in strict mode' : ''),
        ];
    }

    private static function trace(array $responses, float $origin): array
    {
        return array_merge(...array_map(static fn (array $response) => [
            "/{$response['page']} with id {$response['id']} found " . json_encode($response['found']),
            ...preg_replace('/^/', '  ', [...Trace::lines($response['calls'], $origin), ...$response['warnings']]),
        ], $responses));
    }
}
