/** Small pieces that several panels use. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { lookOf, personArt } from "../art/people";
import { run } from "../record/source";
import { request } from "../town/api";
import { isConnected, layout } from "../town/store";
import type { Person } from "../town/types";

const RECORD_POLL_MS = 30_000;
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
      <li class="coins">{person.credits} credits</li>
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

/** A form of one line, which is cleared once it is sent. */
export function Ask({
  label,
  button,
  maxLength = 1000,
  onSend,
}: {
  label: string;
  button: string;
  maxLength?: number;
  onSend: (text: string) => void;
}) {
  const text = useSignal("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.value.trim()) onSend(text.value.trim());
    text.value = "";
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

/** Keeps asking a route, for as long as the caller is on screen. */
export function usePolled<T>(path: string | null, everyMs = 2000): T | undefined {
  const latest = useSignal<{ path: string; answer: T } | null>(null);
  useEffect(() => {
    if (!path) return;
    const poll = () =>
      isConnected.peek() &&
      request<T>(path).then(
        (answer) => {
          latest.value = { path, answer };
        },
        () => {},
      );
    const timer = setInterval(poll, run ? RECORD_POLL_MS : everyMs);
    poll();
    return () => clearInterval(timer);
  }, [path, everyMs]);
  return latest.value?.path === path ? latest.value?.answer : undefined;
}

export const placeName = (id: string | undefined) => layout.places.get(id ?? "")?.name ?? id ?? "";
