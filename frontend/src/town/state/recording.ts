/** Plays a recorded run through the game's own view. The record comes an hour at a time. */

import { effect, signal } from "@preact/signals";
import type { RecordedHour, TownSummary } from "../../generated/town";
import { link, linked } from "../../record/link";
import { Player } from "../../record/player";
import { type About, isExported, type Source } from "../../record/source";
import { apply, type Changes, complete, listeners, live, type Moment, notify } from "./store";

type Summary = About & TownSummary;
type Hour = Moment & { updates: [number, Changes][] } & Pick<RecordedHour, "speech">;

const [HOUR, TICK_S, SECONDS_A_SECOND, POLL_MS] = [3600, 3, 12, 3000];
const SPOKEN_FOR_S = 45;

export const about = signal<Summary | undefined>(undefined);
export const player: Player = new Player(TICK_S, SECONDS_A_SECOND, (direction) => player.at.peek() + direction * HOUR);
let open: { number: number; hour: Hour; moment: Moment; applied: number } | undefined;
let isLoading = false;

export async function openRecording(run: Source): Promise<void> {
  const follow = async () => {
    const summary = await run.json<Summary>("summary");
    if (summary.last !== player.last.peek() && open?.number === hourOf(player.last.peek())) open = undefined;
    [about.value, player.first.value, player.last.value] = [summary, summary.first, summary.last];
    player.isGrowing.value = summary.status === "incomplete" && !isExported;
    if (player.isGrowing.peek()) setTimeout(() => follow().catch((error) => notify(error.message)), POLL_MS);
  };
  await follow();
  const toLink = () => player.stopAt(linked("t") ?? 0);
  toLink();
  addEventListener("hashchange", toLink);
  await show(run);
  effect(() => {
    link({ t: Math.floor(player.at.value) });
    show(run).catch((error) => notify(error.message));
  });
  player.watchKeys();
}

const hourOf = (time: number) => Math.floor((time - player.first.peek()) / HOUR);

async function show(run: Source): Promise<void> {
  if (isLoading) return;
  const time = Math.floor(player.at.peek());
  if (open?.number !== hourOf(time)) {
    isLoading = true;
    const hour = await run.json<Hour>(`hour/${hourOf(time)}`).finally(() => {
      isLoading = false;
    });
    open = { number: hourOf(time), hour, moment: complete(structuredClone(hour)), applied: 0 };
    return show(run);
  }
  const { hour } = open;
  if (time < open.moment.time) open = { ...open, moment: complete(structuredClone(hour)), applied: 0 };
  const { state, time: before } = open.moment;
  for (; hour.updates[open.applied]?.[0] <= time; open.applied++) apply(hour.updates[open.applied][1], state);
  // Figures walk at the town's speed.
  state.meta.town.speed = player.speed.peek();
  live.value = open.moment = { time, state };
  for (const event of hour.speech.filter(
    (each) => each.time > Math.max(before, time - SPOKEN_FOR_S) && each.time <= time,
  ))
    for (const listener of listeners) listener(event);
}
