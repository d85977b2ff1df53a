/** All that the player and each resident have said to each other, and what the player is on the way to say. */

import { signal } from "@preact/signals";
import type { ShownConversation } from "../../generated/town";
import { camera } from "../scene/stage";
import { request } from "../state/api";
import { act, me } from "../state/store";
import type { TownEvent } from "../state/types";

export interface Transcript extends ShownConversation {
  sending: string[];
}

const NOTHING: Transcript = { lines: [], has_earlier: false, waiting: [], suggestions: [], sending: [] };
const transcripts = signal<Record<string, Transcript>>({});
const keyOf = (resident: string) => `${me.value} ${resident}`;
let lastLoad: Promise<unknown> = Promise.resolve();

export function transcriptOf(resident: string): Transcript {
  return transcripts.value[keyOf(resident)] ?? NOTHING;
}

export function inOrder(...lists: TownEvent[][]): TownEvent[] {
  return [...new Map(lists.flat().map((line) => [line.id, line])).values()].sort((a, b) => a.id - b.id);
}

/** Fetches the newest lines, or those before an event. `sent` is a line that the town has by now. */
export function load(resident: string, { before, sent }: { before?: number; sent?: string } = {}): Promise<unknown> {
  const key = keyOf(resident);
  const query = new URLSearchParams({ player: me.peek(), ...(before && { before: `${before}` }) });
  // One at a time, so that a slow answer never replaces a newer one.
  lastLoad = lastLoad.then(async () => {
    const page = await request<ShownConversation>(`conversations/${resident}?${query}`).catch(() => undefined);
    update(key, (old) => ({
      ...page,
      lines: inOrder(old.lines, page?.lines ?? []),
      has_earlier: page && (before || !old.lines.length) ? page.has_earlier : old.has_earlier,
      sending: without(old.sending, sent),
    }));
  });
  return lastLoad;
}

/** Sends a line, which shows at once. Gives false if the town refuses it. */
export async function address(resident: string, type: string, text: string, fields: object = {}): Promise<boolean> {
  update(keyOf(resident), (old) => ({ sending: [...old.sending, text] }));
  camera.following.value = me.peek();
  const answer = await act(type, { resident, text, ...fields });
  load(resident, { sent: text });
  return !!answer;
}

function update(key: string, change: (old: Transcript) => Partial<Transcript>): void {
  const old = transcripts.peek()[key] ?? NOTHING;
  transcripts.value = { ...transcripts.peek(), [key]: { ...old, ...change(old) } };
}

function without(texts: string[], sent: string | undefined): string[] {
  const position = sent === undefined ? -1 : texts.indexOf(sent);
  return texts.filter((_, n) => n !== position);
}
