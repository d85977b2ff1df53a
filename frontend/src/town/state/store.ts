/** The town as this browser knows it, kept up to date from the server's stream. */

import { batch, computed, signal } from "@preact/signals";
import { run } from "../../record/source";
import { send, untilAnswered } from "./api";
import { Layout } from "./layout";
import type { Scenario, State, Table, TownEvent } from "./types";
import { inPlainWords } from "./wording";

export interface Moment {
  time: number;
  state: State;
}
export type Changes = Table<Table<object | null>>;
interface Update {
  time: number;
  state?: State;
  changes?: Changes;
  events?: TownEvent[];
  drafts?: { resident: string; player: string; text: string }[];
}

const RECONNECT_MS = 1000;
const NOTICE_MS = 5000;

export const layout = new Layout(await untilAnswered<Scenario>("scenario"));
export const live = signal<Moment>(complete(await untilAnswered<Moment>(run ? "hour/0" : "state")));
export const replay = signal<Moment | null>(null);
export const shown = computed(() => replay.value ?? live.value);
export const isConnected = signal(true);
export const me = signal("");
export const selected = signal(layout.scenario.people.find((each) => !each.player)?.id ?? "");
export const history = signal<TownEvent[]>([]);
/** What each resident has said so far, of a reply to this player that is still being written. */
export const drafts = signal<Table<string>>({});
export const notice = signal("");
export const listeners = new Set<(event: TownEvent) => void>();
export const traffic = { characters: 0 };
let noticeTimer = 0;

export function complete({ time, state }: Moment): Moment {
  return { time, state: Object.assign({ sites: {}, errands: {}, meetings: {}, facts: {} }, state) };
}

export function apply(changes: Changes, state: State): void {
  for (const [name, records] of Object.entries(changes)) {
    const table = state[name as keyof State] as Table<object>;
    for (const [id, fields] of Object.entries(records)) {
      if (fields) table[id] = Object.assign(table[id] ?? {}, fields);
      else delete table[id];
    }
  }
}

export function nameOf(id: string | null | undefined): string {
  return live.peek().state.people[id ?? ""]?.name ?? "";
}

export function notify(text: string): void {
  notice.value = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => {
    notice.value = "";
  }, NOTICE_MS);
}

/** Sends a command as this player. A refusal is shown, and gives null. */
export async function act<T = object>(type: string, fields: object = {}): Promise<T | null> {
  try {
    if (run) return null;
    if (replay.peek() && type !== "pace") throw new Error("This is a recording. Return to the live town to play.");
    return await send<T>({ type, player: me.peek() || undefined, ...fields });
  } catch (error) {
    notify(inPlainWords((error as Error).message));
    return null;
  }
}

/** The address names the player too, so that each tab keeps its own across a reload. */
export async function joinAs(name: string): Promise<boolean> {
  const answer = await act<{ player: string }>("join", { name });
  if (!answer) return false;
  localStorage.setItem("player", name);
  window.history.replaceState(null, "", `?${new URLSearchParams({ player: name })}`);
  me.value = answer.player;
  await loadHistory();
  return true;
}

export async function connect(): Promise<void> {
  const players = Object.entries(live.peek().state.people).filter(([, each]) => each.player);
  const wanted = new URLSearchParams(location.search).get("player");
  me.value = (players.find(([, each]) => each.name === localStorage.getItem("player")) ?? players[0])?.[0] ?? "";
  if (wanted || !me.peek()) await joinAs(wanted ?? "Visitor");
  listen();
}

function listen(): void {
  const stream = new EventSource("api/stream");
  stream.onmessage = ({ data }) => {
    traffic.characters += data.length;
    batch(() => receive(JSON.parse(data)));
  };
  stream.onerror = () => {
    stream.close();
    isConnected.value = false;
    setTimeout(listen, RECONNECT_MS);
  };
}

function receive({ time, state, changes, events, drafts: written = [] }: Update): void {
  isConnected.value = true;
  const current = state ? complete({ time, state }).state : live.peek().state;
  apply(changes ?? {}, current);
  live.value = { time, state: current };
  const toMe = written.filter((draft) => draft.player === me.peek());
  drafts.value = Object.fromEntries(toMe.map((draft) => [draft.resident, draft.text]));
  // A whole state stands in for updates that were missed, and so for whatever was said in them.
  if (state) loadHistory();
  for (const event of events ?? []) {
    if (event.player === me.peek()) remember([event]);
    for (const listener of listeners) listener(event);
  }
}

async function loadHistory(): Promise<void> {
  remember((await untilAnswered<{ events: TownEvent[] }>(`events?limit=200&player=${me.peek()}`)).events);
}

function remember(events: TownEvent[]): void {
  const byId = new Map([...history.peek(), ...events].map((event) => [event.id, event]));
  history.value = [...byId.values()]
    .filter((event) => event.player === me.peek())
    .sort((a, b) => a.id - b.id)
    .slice(-200);
}
