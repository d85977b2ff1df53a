/** Requests to the server. A command keeps its id and is sent until it is answered, so it acts exactly once. */

import { signal } from "@preact/signals";
import { run } from "../../record/source";

const RETRY_MS = 700;
const TRY_AGAIN = [429, 502, 503, 504];

export class Refusal extends Error {}
export const unsent = signal(0);
let lastCommand: Promise<unknown> = Promise.resolve();

addEventListener("beforeunload", (event) => unsent.peek() && event.preventDefault());

export async function request<T>(path: string, body?: unknown): Promise<T> {
  if (run) return run.json<T>(path.split("?")[0]);
  const response = await fetch(`api/${path}`, body === undefined ? {} : { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw TRY_AGAIN.includes(response.status) ? new Error(answer.error) : new Refusal(answer.error);
  return answer;
}

export function send<T>(command: object): Promise<T> {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  unsent.value++;
  const sent = lastCommand.then(() => untilAnswered<T>("commands", { id, ...command })).finally(() => unsent.value--);
  lastCommand = sent.catch(() => {});
  return sent;
}

export async function untilAnswered<T>(path: string, body?: unknown): Promise<T> {
  for (;;) {
    try {
      return await request<T>(path, body);
    } catch (error) {
      if (run || error instanceof Refusal) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
