/** A robot run: both cameras, the timeline, and the goal at each step. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { EpisodeRow } from "../../generated/robot";
import type { Source } from "../../record/source";
import { Transport } from "../../record/Transport";
import { Chip, Heading, Problem } from "../parts";
import {
  choose,
  complain,
  type Episode,
  loadReadings,
  open,
  openEpisodes,
  player,
  problem,
  readings,
  step,
  summary,
} from "./episodes";
import { Timeline, wordsOf } from "./Timeline";

/** One picture is asked for at a time, so a slow machine skips steps and ends on the right one. */
function Cameras({ run, number }: { run: Source; number: number }) {
  const [shown, isBusy, hasFailed] = [useSignal(""), useSignal(false), useSignal(false)];
  const wanted = [step.value, step.value - 1].map((at) => `picture/${number}/${at}`).find((name) => run.has(name));
  useEffect(() => {
    if (!wanted || wanted === shown.value || isBusy.value || hasFailed.value) return;
    [shown.value, isBusy.value] = [wanted, true];
  });
  const loaded = () => {
    isBusy.value = false;
    if (open.peek()?.end && !readings.peek()) loadReadings(run).catch(complain);
  };
  const failed = () => {
    hasFailed.value = true;
    run.json(shown.value).catch(complain);
  };
  const waiting = wanted ? "Drawing the scene from the record…" : "This export has no pictures of this episode.";
  return (
    <figure class="cameras" data-shown={isBusy.value ? "" : shown.value}>
      <figcaption>{hasFailed.value ? "The cameras cannot be drawn." : waiting}</figcaption>
      {wanted && shown.value && !hasFailed.value && (
        <img alt="The front and wrist cameras" src={run.url(shown.value)} onLoad={loaded} onError={failed} />
      )}
    </figure>
  );
}

function Moment({ episode: { start, end, notes, predicates, actions } }: { episode: Episode }) {
  const holds = (n: number) => predicates[step.value - 1]?.[n] === "1";
  const strays = readings.value?.strays_at;
  const causeStep = end?.cause_step;
  return (
    <>
      {strays != null && <Problem text={`By step ${strays}, this machine's physics differs from the record's.`} />}
      <h3>Goal</h3>
      <ul aria-label="Goal">
        {start.goal.map((goal, n) => (
          <li key={n}>
            <Chip kind={holds(n) ? "success" : "plain"}>{holds(n) ? "holds" : "not yet"}</Chip> {goal}
          </li>
        ))}
      </ul>
      <h3>Action</h3>
      <p data-fact="Action">{actions[step.value - 1]?.map((each) => each.toFixed(2)).join(" ") ?? "None yet."}</p>
      <h3>Instructions</h3>
      {notes.map((note, n) => (
        <button
          key={n}
          type="button"
          class="wide"
          aria-pressed={note === notes.findLast((each) => each.step <= step.value)}
          onClick={() => player.stopAt(note.step)}
        >
          <small>step {note.step}</small> {wordsOf(note)}
        </button>
      ))}
      <h3>Outcome</h3>
      <p>
        <Chip kind={end?.outcome ?? "incomplete"} /> {end?.message} <small>{end?.policy}</small>
      </p>
      {causeStep != null && (
        <button type="button" class="wide" onClick={() => player.stopAt(causeStep)}>
          Go to the cause, at step {causeStep}
        </button>
      )}
    </>
  );
}

/** Over the whole run. Each button opens the next episode that failed in that way. */
function Causes({ run, episodes }: { run: Source; episodes: EpisodeRow[] }) {
  const failed = episodes.map(({ cause }, number) => ({ cause, number })).filter((each) => each.cause);
  const causes = [...Map.groupBy(failed, (each) => each.cause)].sort((a, b) => b[1].length - a[1].length);
  const next = (alike: typeof failed) => alike.find((each) => each.number > (open.peek()?.number ?? -1)) ?? alike[0];
  return causes.length ? (
    <section aria-label="Why episodes failed">
      <h3>Why episodes failed</h3>
      {causes.map(([cause, alike]) => (
        <button
          key={cause}
          type="button"
          class="wide"
          onClick={() => choose(run, next(alike).number, 0).catch(complain)}
        >
          {alike.length} of {episodes.length}: {cause}
        </button>
      ))}
    </section>
  ) : null;
}

function RobotRun({ run }: { run: Source }) {
  const [about, episode] = [summary.value, open.value];
  if (!about) return null;
  return (
    <main class="robot">
      <article class="pane">
        <div class="bench">
          {episode && <Cameras key={episode.number} run={run} number={episode.number} />}
          {episode && <Timeline episode={episode} />}
        </div>
        <aside>
          <Heading about={about} />
          <Problem text={problem.value || (about.verdict === "damaged" ? null : about.damage)} />
          <h3>{about.model}</h3>
          <select
            aria-label="Episode"
            value={episode?.number}
            onChange={(event) => choose(run, Number(event.currentTarget.value), 0).catch(complain)}
          >
            {about.episodes.map(({ suite, task, init_state, outcome, departures }, n) => (
              <option key={n} value={n}>
                {`${n}: ${suite} ${task}, state ${init_state}, ${outcome ?? "incomplete"}${departures && ` (${departures})`}`}
              </option>
            ))}
          </select>
          <p>{episode ? about.episodes[episode.number]?.instruction : "No episode has begun."}</p>
          {episode && <Moment episode={episode} />}
          <Causes run={run} episodes={about.episodes} />
        </aside>
      </article>
      <Transport player={player} leapName="instruction" inWords={(at) => `step ${Math.floor(at)}`} />
    </main>
  );
}

export async function openRobotRun(run: Source) {
  await openEpisodes(run);
  return <RobotRun run={run} />;
}
