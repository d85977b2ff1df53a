/** The controls of a run that `simyard twin run` is making now. */

import { signal } from "@preact/signals";
import type { LiveStatus } from "../../generated/twin";
import { fetchJson } from "../../record/source";
import { MOVES } from "../moves";

/** Null unless the run is live. */
export const status = signal<LiveStatus | null>(null);
export const refusal = signal("");
export const hasQuit = signal(false);

export async function control(type: string, agent?: string, text?: string): Promise<boolean> {
  try {
    await fetchJson<LiveStatus>("api/live", { type, agent, text });
    [refusal.value, hasQuit.value] = ["", type === "quit"];
  } catch (error) {
    refusal.value = (error as Error).message;
  }
  return !refusal.peek();
}

export function endRun(): void {
  if (confirm("End this run for good? It cannot be resumed, and what is recorded so far is kept.")) control("quit");
}

export function takesKey({ key, repeat }: KeyboardEvent, agent: string): boolean {
  const [now, move] = [status.peek(), MOVES[key.toLowerCase()]];
  if (now && key === " ") control(now.paused ? "resume" : "pause");
  else if (now && ["q", "Escape"].includes(key)) endRun();
  else if (move && !repeat && now?.agents[agent]?.driven) control("drive", agent, move);
  else return false;
  return true;
}
