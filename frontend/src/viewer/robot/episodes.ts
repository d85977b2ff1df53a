/** A robot run's episodes, and the one on screen. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { EpisodeTimeline, Readings, RobotSummary } from "../../generated/robot";
import { link, linked } from "../../record/link";
import { Player } from "../../record/player";
import { type About, isExported, type Source } from "../../record/source";

export type Episode = EpisodeTimeline;
export type Note = Episode["notes"][number];
type Summary = About & RobotSummary;

const POLL_MS = 1000;

export const summary = signal<Summary | null>(null);
export const open = signal<(Episode & { number: number }) | null>(null);
export const readings = signal<Readings | null>(null);
export const problem = signal("");
export const step = computed(() => Math.floor(player.at.value));
export let player: Player;
let wanted = 0;

export function complain(error: Error): void {
  problem.value = error.message;
}

export async function choose(run: Source, number: number, at?: number): Promise<void> {
  wanted = number;
  const episode = await run.json<Episode>(`episode/${number}`);
  if (wanted !== number) return;
  batch(() => {
    if (open.peek()?.number !== number) readings.value = null;
    open.value = { ...episode, number };
    player.perSecond = episode.steps_per_second;
    player.last.value = episode.actions.length;
    player.isGrowing.value = !episode.end && !isExported;
    player.seek(at ?? player.at.peek());
  });
}

export async function loadReadings(run: Source): Promise<void> {
  const { number, actions } = open.peek() ?? {};
  if (!run.has(`readings/${number}`) || readings.peek()?.widths_m.length === (actions?.length ?? 0) + 1) return;
  const answer = await run.json<Readings>(`readings/${number}`);
  if (open.peek()?.number === number) readings.value = answer;
}

async function follow(run: Source): Promise<void> {
  summary.value = await run.json<Summary>("summary");
  if (summary.value.episodes.length && !open.peek()?.end) await choose(run, wanted);
  if (summary.value.status === "incomplete" && !isExported) setTimeout(() => follow(run).catch(complain), POLL_MS);
}

export async function openEpisodes(run: Source): Promise<void> {
  player = new Player(1, 0, (direction) => {
    const steps = open.peek()?.notes.map((note) => note.step) ?? [];
    return direction > 0
      ? (steps.find((at) => at > step.peek()) ?? player.last.peek())
      : (steps.findLast((at) => at < step.peek()) ?? 0);
  });
  await follow(run);
  const { episodes, status } = summary.peek() as Summary;
  const isLive = status === "incomplete" && linked("episode") === undefined;
  const toLink = () =>
    choose(run, linked("episode") ?? (isLive ? episodes.length - 1 : 0), linked("step") ?? 0).catch(complain);
  if (episodes.length) await toLink();
  addEventListener("hashchange", toLink);
  player.isPlaying.value = isLive;
  effect(() => link({ episode: open.value?.number ?? 0, step: step.value }));
  player.watchKeys();
}
