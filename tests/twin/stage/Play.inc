<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Memcached;

use function McProxy\Tests\now;
use function McProxy\Tests\waitFor;

/** One plan on one side, with a server, a link and a PHP-FPM of its own. */
final class Play
{
    private Memcached $server;
    private Link $link;
    private Site $site;
    private bool $keptTime = true;

    public function __construct(private Plan $plan, string $class, string $side)
    {
        // With one thread, the commands that waited out a pause are carried out in the order of their connections.
        $this->server = Memcached::start('-t', '1');
        $this->link = new Link($this->server);
        $this->site = new Site($class, $side, [$this->link], $plan->timeout);
        $this->link->open();
    }

    /**
     * Gives an outcome for each workload, or false if the machine was too busy to keep to the plan.
     *
     * @return array<string, array{when: string, story: string, harms: list<Harm>, trace: list<string>}>|false
     */
    public function run(): array|false
    {
        $outcomes = [];
        foreach ($this->plan->races as $race) {
            $outcomes += $this->race($race);
        }
        foreach ($this->plan->troubles as $trouble) {
            $outcomes += $this->endure($trouble);
            if (!$this->keptTime) {
                return false;
            }
        }
        return $outcomes;
    }

    private function race(Race $race): array
    {
        $this->prepare([$race]);
        $hasRaced = false;
        $this->link->interrupt($race->cue(), function () use ($race, &$hasRaced): void {
            $hasRaced = waitFor("the rival of $race->key", fn () => $race->rival($this->server->client()));
        });
        $began = now();
        $response = $this->site->response($this->site->send('act', [$race]));
        if (!$hasRaced) {
            throw new \RuntimeException("$race->key sent nothing like {$race->cue()}");
        }
        $found = $this->site->run('audit', [$race]);
        return [$race->key => ['when' => 'in a race', 'story' => 'raced by another client']
            + self::outcome($race, $response, $found[$race->key], $began)];
    }

    private function endure(Trouble $trouble): array
    {
        $workloads = array_column($trouble->visits, 'workload');
        $this->prepare($workloads);
        [$responses, $end] = $this->visit($trouble);
        $this->site->recover();
        $found = $this->site->run('audit', $workloads);

        $outcomes = [];
        foreach ($trouble->visits as $i => $visit) {
            $key = $visit->workload->key;
            $outcomes[$key] = $trouble->describe($visit)
                + self::outcome($visit->workload, $responses[$i], $found[$key], $end);
            $this->keptTime = $this->keptTime && $trouble->wasOnTime($visit, $responses[$i]['calls'], $end);
        }
        return $outcomes;
    }

    /** @return array{array<int, array>, float} the response to each visit, and when the trouble ended */
    private function visit(Trouble $trouble): array
    {
        $requests = $releases = [];
        foreach ($trouble->visits as $i => $visit) {
            if ($visit->healthyCalls > 0) {
                $requests[$i] = $this->site->send('act', [$visit->workload], $visit->healthyCalls);
                $releases[$i] = $this->site->held($requests[$i]);
            }
        }

        $begin = function (Visit $visit, int $i) use ($trouble, &$requests, $releases): void {
            if (isset($releases[$i])) {
                $releases[$i]();
            } else {
                $requests[$i] = $this->site->send('act', [$visit->workload]);
            }
            // Nothing waits for a refused connection, so the order of events can be made certain.
            if ($trouble->kind !== 'pause') {
                $this->site->await($requests[$i]);
            }
        };
        $end = $trouble->strike($this->server, $this->link, $this->site, $begin);
        return [array_map($this->site->response(...), $requests), $end];
    }

    private function prepare(array $workloads): void
    {
        if ($failed = array_keys($this->site->run('prepare', $workloads), false, true)) {
            throw new \RuntimeException('On a healthy server, could not prepare ' . implode(', ', $failed));
        }
    }

    /** @param float $origin the time that the trace counts from */
    private static function outcome(Workload $workload, array $response, mixed $found, float $origin): array
    {
        return [
            'harms' => $workload->judge($response['results'][$workload->key], $found),
            'trace' => [...Trace::lines($response['calls'], $origin), 'the audit found ' . json_encode($found)],
        ];
    }
}
