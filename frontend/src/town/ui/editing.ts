/** The editor's copy of the scenario, with undo. It is kept in the browser, as a draft for this town. */
import { computed, signal } from "@preact/signals";
import { noise } from "../art/painter";
import { layout } from "../state/store";
import type { Scenario } from "../state/types";

const MAX_UNDO = 200;
const SAVE_AFTER_MS = 300;
const served = JSON.stringify(layout.scenario);
const KEY = `draft ${[...served].reduce((hash, letter) => noise(hash, letter.charCodeAt(0)) * 2 ** 32, 0)}`;
const saved = localStorage.getItem(KEY);

export const edited = signal<Scenario>(saved ? JSON.parse(saved) : layout.scenario);
export const verdict = signal(saved ? "This is your draft, as you left it. Start again goes back to the town." : "");
const [past, future] = [signal<Scenario[]>([]), signal<Scenario[]>([])];
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);
let [lastGesture, timer, isKept]: [unknown, number, boolean] = [undefined, 0, true];

/** Changes in a row with the same `gesture`, such as one stroke or one field, are undone together. */
export function change(scenario: Scenario, gesture?: unknown): void {
  if (gesture === undefined || gesture !== lastGesture) past.value = [...past.peek(), edited.peek()].slice(-MAX_UNDO);
  future.value = [];
  show(scenario, gesture);
}

export const undo = () => move(past, future);
export const redo = () => move(future, past);

function move(from: typeof past, to: typeof past): void {
  const scenario = from.peek().at(-1);
  if (!scenario) return;
  [from.value, to.value] = [from.peek().slice(0, -1), [...to.peek(), edited.peek()]];
  show(scenario);
}

function show(scenario: Scenario, gesture?: unknown): void {
  [edited.value, verdict.value, lastGesture, isKept] = [scenario, "", gesture, false];
  clearTimeout(timer);
  timer = window.setTimeout(save, SAVE_AFTER_MS);
}

function save(): void {
  const text = JSON.stringify(edited.peek());
  try {
    if (text === served) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, text);
    isKept = true;
  } catch {
    verdict.value = "The browser has no room for this draft. Export it before you leave the page.";
  }
}

addEventListener("beforeunload", (event) => {
  if (!isKept) save();
  if (!isKept) event.preventDefault();
});
addEventListener("visibilitychange", () => isKept || save());
