/** A twin run, or two side by side on one clock. */

import { effect, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ShownDecision } from "../../generated/twin";
import { link, linked } from "../../record/link";
import { Player } from "../../record/player";
import { fetchJson, isExported, isLive, linkTo, query, Source } from "../../record/source";
import { Transport } from "../../record/Transport";
import { Choice, Heading, Problem } from "../parts";
import { STYLES } from "./building";
import { Controls } from "./Controls";
import { Decision } from "./Decision";
import { hasQuit, status, takesKey } from "./operator";
import { isFollowing, Overview, style } from "./overview";
import { EPSILON, type Summary, Track } from "./track";

const [LIVE_POLL_MS, POLL_MS] = [250, 1000];
const MOST_DECISIONS_BEHIND = 2;
// For the tests and the screenshot script.
const overviews: Overview[] = [];
Object.assign(window, { simyard: { overviews } });

function Inset({ track, player }: { track: Track; player: Player }) {
  const [{ inset }, { name }, isLarge] = [track.summary.value.display, track.agent, useSignal(false)];
  const step = player.isAtEnd ? status.value?.agents[name]?.step : undefined;
  const frame = track.momentOf(track.agent, player.at.value).move?.frame;
  const live = step === undefined ? null : `api/live/view?${new URLSearchParams({ agent: name, step: `${step}` })}`;
  const url = live ?? (frame && track.source.has(frame) && track.source.url(frame));
  if (!inset || !url) return null;
  return (
    <button
      type="button"
      class={`inset ${inset} ${isLarge.value ? "large" : ""}`}
      title="Change the size"
      onClick={() => {
        isLarge.value = !isLarge.value;
      }}
    >
      <img alt="What the model saw" src={url} />
      {live ? "What the model sees now" : "What the model saw"}
    </button>
  );
}

function NavigatorMap({ track, player }: { track: Track; player: Player }) {
  const { inset } = track.summary.value.display;
  const frame = track.momentOf(track.agent, player.at.value).move?.map_frame;
  if (!frame || !track.source.has(frame)) return null;
  return (
    <figure class={`inset map ${inset?.includes("top") ? "" : "top"} ${inset?.includes("left") ? "" : "left"}`}>
      <img alt="The agent's own map" src={track.source.url(frame)} />
    </figure>
  );
}

function Pane({ track, player }: { track: Track; player: Player }) {
  const surface = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const open = async () => overviews[overviews.push(new Overview(surface.current as HTMLElement, track, player)) - 1];
    open()
      .then((overview) => overview.furnish())
      .catch((error) => Object.assign(track.problem, { value: `The 3D view cannot be shown: ${error.message}` }));
  }, []);
  const { agents } = track.summary.value;
  return (
    <article class="pane" data-decisions={track.moves.value.length}>
      <div class="scene">
        <div class="surface" ref={surface} role="img" aria-label="The building and its agents" />
        <Inset track={track} player={player} />
        <NavigatorMap track={track} player={player} />
      </div>
      <aside>
        <Heading about={track.summary.value} />
        {!isExported && <a href={linkTo({ plan: "", run: track.source.id })}>Floor plan and labels</a>}
        <Problem text={track.problem.value} />
        {agents.length > 1 && <Choice label="Agent" chosen={track.focus} options={agents.map(({ name }) => name)} />}
        <Controls agent={track.focus.value} />
        <div>
          <Decision track={track} time={player.at.value} />
        </div>
      </aside>
    </article>
  );
}

function Bar({ tracks, player }: { tracks: Track[]; player: Player }) {
  const jump = (label: string, isWanted: (move: ShownDecision) => boolean) => {
    const found = tracks.flatMap((track) => track.moves.value.filter(isWanted).map((move) => ({ track, move })));
    const go = () => {
      found.sort((a, b) => a.move.sim_time - b.move.sim_time);
      const { track, move } = found.find((each) => each.move.sim_time > player.at.peek() + EPSILON) ?? found[0];
      track.focus.value = move.agent;
      player.stopAt(move.sim_time);
    };
    return (
      <button type="button" disabled={!found.length} onClick={go}>
        {label} ({found.length})
      </button>
    );
  };
  return (
    <Transport player={player} leapName="decision" inWords={(time) => `${time.toFixed(1)} s`}>
      {jump("Next unparsed", (move) => move.parse_status === "unparsed")}
      {jump("Next collision", (move) => !!move.collided_with || move.blocked_by_bounds)}
      <Choice label="Building" chosen={style} options={STYLES} />
      <button type="button" aria-pressed={isFollowing.value} onClick={toggleFollowing}>
        Follow
      </button>
    </Transport>
  );
}

function toggleFollowing(): boolean {
  isFollowing.value = !isFollowing.peek();
  return true;
}

async function keepReading(tracks: Track[], player: Player): Promise<void> {
  const mayGrow = (await Promise.all(tracks.map((track) => track.read()))).includes(true) && !isExported;
  player.last.value = Math.max(...tracks.map((track) => track.end));
  player.isGrowing.value = mayGrow;
  const behind = player.last.peek() - MOST_DECISIONS_BEHIND * tracks[0].summary.peek().clock.decision_interval;
  if (status.peek() && player.isPlaying.peek() && player.at.peek() < behind) player.seek(behind);
  const answer = isLive ? await fetchJson<typeof status.value>("api/live") : null;
  status.value = mayGrow ? answer : null;
  const lost = () => {
    [status.value, player.isGrowing.value] = [null, false];
    if (!hasQuit.peek()) tracks[0].problem.value = "The server has stopped. `simyard view` opens this run again.";
  };
  if (mayGrow || (isLive && !hasQuit.peek()))
    setTimeout(() => keepReading(tracks, player).catch(lost), isLive ? LIVE_POLL_MS : POLL_MS);
}

export async function openTwinRun(run: Source) {
  const sources = [
    run,
    ...query
      .getAll("beside")
      .slice(0, 1)
      .map((id) => new Source(id)),
  ];
  const tracks = await Promise.all(sources.map(async (each) => new Track(each, await each.json<Summary>("summary"))));
  if (tracks.some((track) => track.summary.peek().world !== "twin")) throw new Error("Only twin runs go side by side.");
  const [{ clock, display }, [first]] = [tracks[0].summary.peek(), tracks];
  const player: Player = new Player(clock.sim_dt, 1, (direction) => {
    const [times, now] = [first.movesOf(first.agent).map((move) => move.sim_time), player.at.peek()];
    return direction > 0
      ? (times.find((time) => time > now + EPSILON) ?? player.last.peek())
      : (times.findLast((time) => time < now - EPSILON) ?? 0);
  });
  isFollowing.value = display.follow_agent;
  await keepReading(tracks, player);
  const toLink = () => player.stopAt(linked("t") ?? (status.peek() ? player.last.peek() : 0));
  toLink();
  addEventListener("hashchange", toLink);
  player.isPlaying.value = !!status.peek();
  effect(() => link({ t: player.at.value }));
  player.watchKeys((event) => (event.key === "f" ? toggleFollowing() : takesKey(event, first.focus.peek())));
  return (
    <main class={tracks.length > 1 ? "twin pair" : "twin"}>
      {tracks.map((track, number) => (
        <Pane key={number} track={track} player={player} />
      ))}
      <Bar tracks={tracks} player={player} />
    </main>
  );
}
