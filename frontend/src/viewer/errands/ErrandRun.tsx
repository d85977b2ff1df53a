/** An errand: the agent's view, the floor plan, and what is said and carried. */

import "./errands.css";
import { effect } from "@preact/signals";
import type { Moment } from "../../generated/errands";
import { link, linked } from "../../record/link";
import { Player } from "../../record/player";
import { isExported, query, type Source } from "../../record/source";
import { Transport } from "../../record/Transport";
import { Heading, Problem } from "../parts";
import { AGENT, Moments, type Summary } from "./moments";
import { Plan } from "./Plan";
import { Controls, pointAt, takesKey } from "./playing";

const POLL_MS = 1000;
const STEPS_A_SECOND = 2;
const isPlayed = (moments: Moments) => query.has("play") && moments.isGoing.value;
const isEventful = ({ action, speech }: Moment) =>
  speech.length > 0 || !["move", "go", "wait"].includes(action?.verb ?? "");

function View({ moments, step }: { moments: Moments; step: number }) {
  const [width, height] = moments.summary.value.errand.picture_size;
  const { frame } = moments.all.value[step];
  const pixel = moments.all.value[step + 1]?.action?.pixel;
  if (!frame || !moments.source.has(frame)) return null;
  const point = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * width);
    const y = Math.floor(((clientY - box.top) / box.height) * height);
    if (isPlayed(moments)) pointAt(moments, x, y);
  };
  return (
    <svg class="eyes" viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The agent's view">
      <image href={moments.source.url(frame)} width={width} height={height} onPointerDown={point} />
      {pixel && <circle cx={pixel[0]} cy={pixel[1]} r={height / 24} />}
    </svg>
  );
}

function Step({ now }: { now: Moment }) {
  const carried = now.things.find(({ where }) => where === AGENT);
  return (
    <>
      <h3>Step {now.step}</h3>
      {now.reply && now.reply !== now.reading && <blockquote>{now.reply}</blockquote>}
      <p class="quiet">{now.reading}</p>
      {now.is_refused ? <Problem text={now.result} /> : <p>{now.result}</p>}
      <p>Carrying {carried ? `the ${carried.thing.join(" ")}` : "nothing"}.</p>
    </>
  );
}

function Talk({ past, isHeardOnly }: { past: Moment[]; isHeardOnly: boolean }) {
  const lines = past.flatMap(({ step, speech }) => speech.map((line) => ({ step, ...line })));
  const shown = lines.filter(({ is_heard }) => is_heard || !isHeardOnly);
  return (
    <>
      {shown.length > 0 && <h3>Said</h3>}
      <ol class="said">
        {shown.reverse().map(({ step, speaker, listener, text, is_heard }, number) => (
          <li key={number}>
            <small>
              {speaker} to {listener}, step {step}
              {is_heard ? "" : ", out of the agent's earshot"}
            </small>
            <p>{text}</p>
          </li>
        ))}
      </ol>
    </>
  );
}

function Truth({ now }: { now: Moment }) {
  return (
    <>
      <h3>Subgoals</h3>
      <ul>
        {now.subgoals.map(({ text, is_met }) => (
          <li key={text} class={is_met ? "met" : ""}>
            {is_met ? "●" : "○"} {text}
          </li>
        ))}
      </ul>
      <h3>People</h3>
      <ul>
        {now.people.slice(1).map(({ name }) => {
          const held = now.things.filter(({ where }) => where === name).map(({ thing }) => `the ${thing.join(" ")}`);
          return <li key={name}>{held.length ? `${name}, carrying ${held.join(" and ")}` : name}</li>;
        })}
      </ul>
    </>
  );
}

/** A player sees only what an agent is given, until the errand is over. */
function ErrandRun({ moments, player }: { moments: Moments; player: Player }) {
  const summary = moments.summary.value;
  const isPlaying = isPlayed(moments);
  const past = isPlaying ? moments.all.value : moments.all.value.slice(0, Math.floor(player.at.value) + 1);
  const now = past[past.length - 1];
  return (
    <main class="errand">
      <article class="pane" data-step={now?.step}>
        <div class="scene">
          {now && <View moments={moments} step={past.length - 1} />}
          {now && !isPlaying && <Plan errand={summary.errand} past={past} />}
        </div>
        <aside>
          <Heading about={summary} />
          <Problem text={moments.damage.value} />
          <h2>{summary.errand.request}</h2>
          <p class="quiet">{summary.errand.agent}</p>
          {isPlaying && <Controls moments={moments} />}
          {now && <Step now={now} />}
          {now && !isPlaying && <Truth now={now} />}
          <Talk past={past} isHeardOnly={isPlaying} />
        </aside>
      </article>
      {!isPlaying && <Transport player={player} leapName="event" inWords={(step) => `step ${Math.floor(step)}`} />}
    </main>
  );
}

export async function openErrandRun(run: Source) {
  const moments = new Moments(run, await run.json<Summary>("summary"));
  const player: Player = new Player(1, STEPS_A_SECOND, (direction) => {
    const now = Math.floor(player.at.peek());
    const steps = moments.all.peek().flatMap((moment, step) => (isEventful(moment) ? [step] : []));
    if (direction > 0) return steps.find((step) => step > now) ?? player.last.peek();
    return steps.findLast((step) => step < now) ?? 0;
  });
  await moments.update();
  effect(() => {
    player.last.value = Math.max(moments.all.value.length - 1, 0);
    player.isGrowing.value = moments.isGoing.value;
    if (query.has("play")) player.seek(player.last.peek());
  });
  if (!query.has("play")) player.stopAt(linked("step") ?? 0);
  effect(() => link({ step: Math.floor(player.at.value) }));
  if (!isExported) setInterval(() => moments.isGoing.peek() && moments.update(), POLL_MS);
  player.watchKeys((event) => isPlayed(moments) && takesKey(event, moments));
  return <ErrandRun moments={moments} player={player} />;
}
