/** The controls of `simyard errands play`. Each key or click becomes a sentence, as an agent would write it. */

import { signal } from "@preact/signals";
import { fetchJson } from "../../record/source";
import { MOVES } from "../moves";
import { Problem } from "../parts";
import type { Moments } from "./moments";

const KEYS: Record<string, string> = { ...MOVES, " ": "wait" };
const VERBS = ["go to", "open", "close", "pick up", "put down at", "give to"];

const verb = signal(VERBS[0]);
const refusal = signal("");
let lastAction = Promise.resolve();

/** Actions are sent in turn, so that none is lost or overtaken. */
function act(moments: Moments, text: string): void {
  lastAction = lastAction.then(async () => {
    try {
      await fetchJson("api/errands/act", { text });
      refusal.value = "";
    } catch (error) {
      refusal.value = (error as Error).message;
    }
    await moments.update();
  });
}

export const pointAt = (moments: Moments, x: number, y: number) => act(moments, `${verb.peek()} pixel (${x}, ${y})`);

export function takesKey({ key, repeat }: KeyboardEvent, moments: Moments): boolean {
  const move = KEYS[key.toLowerCase()];
  const chosen = VERBS[Number(key) - 1];
  if (move && !repeat) act(moments, move);
  if (chosen) verb.value = chosen;
  return !!(move || chosen);
}

export function Controls({ moments }: { moments: Moments }) {
  const send = (event: Event) => {
    event.preventDefault();
    const box = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    if (box.value.trim()) act(moments, box.value);
    box.value = "";
    box.blur();
  };
  return (
    <section class="errand-controls" aria-label="Controls">
      <h3>A click on the view will</h3>
      <div>
        {VERBS.map((name, number) => (
          <button
            key={name}
            type="button"
            aria-pressed={verb.value === name}
            onClick={() => {
              verb.value = name;
            }}
          >
            {number + 1} {name}
          </button>
        ))}
      </div>
      <form onSubmit={send}>
        <input aria-label="An action in words" placeholder="ask about the mug" maxLength={500} />
        <button type="submit">Do</button>
      </form>
      <small>W and S walk, A and D turn, R and V look up and down, and Space waits.</small>
      <Problem text={refusal.value} />
    </section>
  );
}
