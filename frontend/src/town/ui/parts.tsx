/** Small pieces that several panels use. */

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { run } from "../../record/source";
import { lookOf, personArt } from "../art/people";
import { request } from "../state/api";
import { isConnected, layout, replay } from "../state/store";
import type { Person } from "../state/types";
import { counted } from "../state/wording";

const [RECORD_POLL_MS, SCRUB_MS] = [30_000, 300];
const portraits = new Map<string, string>();

export function Portrait({ id }: { id: string }) {
  if (!portraits.has(id))
    portraits.set(id, personArt(lookOf(id), { facing: 2, frame: 0, does: "stand" }, 3).canvas.toDataURL());
  return (
    <span class="portrait">
      <img alt="" src={portraits.get(id)} />
    </span>
  );
}

export function Pockets({ person }: { person: Person }) {
  return (
    <ul class="chips" aria-label={`${person.name}'s inventory`}>
      <li class="coins">{counted(person.credits, "credit")}</li>
      {Object.entries(person.inventory).map(([item, count]) => (
        <li key={item}>
          {layout.itemName(item)} × {count}
        </li>
      ))}
    </ul>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A form of one line, which is cleared only once it has been taken. */
export function Ask({
  label,
  button,
  maxLength = 1000,
  onSend,
}: {
  label: string;
  button: string;
  maxLength?: number;
  onSend: (text: string) => Promise<boolean>;
}) {
  const text = useSignal("");
  const submit = async (event: Event) => {
    event.preventDefault();
    const sent = text.value;
    if (sent.trim() && (await onSend(sent.trim())) && text.value === sent) text.value = "";
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={label}
        maxLength={maxLength}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
      />
      <button type="submit">{button}</button>
    </form>
  );
}

/** Keeps asking a route, for as long as the caller is on screen. In playback it asks about the moment that is shown. */
export function usePolled<T>(path: string | null, everyMs = 2000): T | undefined {
  const latest = useSignal<{ path: string; answer: T } | null>(null);
  const isReplay = useComputed(() => !!replay.value).value;
  useEffect(() => {
    if (!path) return;
    let [isWanted, isBusy, answeredFor]: [boolean, boolean, number?] = [true, false];
    const poll = async () => {
      const time = replay.peek()?.time;
      if (isBusy || !isConnected.peek() || (time !== undefined && time === answeredFor)) return;
      isBusy = true;
      const moment = time === undefined ? "" : `${path.includes("?") ? "&" : "?"}time=${time}`;
      const answer = await request<T>(path + moment).catch(() => undefined);
      if (answer && isWanted) [latest.value, answeredFor] = [{ path, answer }, time];
      isBusy = false;
    };
    const timer = setInterval(poll, run ? RECORD_POLL_MS : isReplay ? SCRUB_MS : everyMs);
    poll();
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [path, everyMs, isReplay]);
  return latest.value?.path === path ? latest.value?.answer : undefined;
}

/** Its controls are off in playback, which cannot be changed. */
export function LiveOnly({ children }: { children: ComponentChildren }) {
  return (
    <fieldset disabled={!!replay.value} class="live-only">
      {children}
    </fieldset>
  );
}

export const placeName = (id: string | undefined) => layout.places.get(id ?? "")?.name ?? id ?? "";
