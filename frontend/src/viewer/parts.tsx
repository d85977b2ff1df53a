/** Small pieces that the viewer's pages share. */

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { type About, isExported, linkTo, run } from "../record/source";

/** Never "-0.00". */
export const fixed = (value: number, digits: number) => (+value.toFixed(digits) + 0).toFixed(digits);

export const Chip = ({ kind, children }: { kind: string; children?: ComponentChildren }) => (
  <span class={`chip ${kind}`}>{children ?? kind}</span>
);

export function standIn({ stand_in, stand_in_kinds }: About): string {
  return stand_in ? ["stand-in", stand_in_kinds.join(", ")].filter(Boolean).join(": ") : "";
}

export function Verdict({ about }: { about: About }) {
  return (
    <>
      <Chip kind={about.verdict} /> {about.stand_in && <Chip kind="stand-in">{standIn(about)}</Chip>}{" "}
      {about.privileged.length > 0 && <Chip kind="stand-in">privileged: {about.privileged.join(", ")}</Chip>}{" "}
      <small>{about.outcome}</small>
    </>
  );
}

export function Heading({ about, isOnCalls = false }: { about: About; isOnCalls?: boolean }) {
  return (
    <header>
      {!isExported && <a href={linkTo({})}>← All runs</a>}
      <h1>{about.name}</h1>
      <p>
        <Verdict about={about} />{" "}
        {about.has_tool_calls && !isOnCalls && <a href={linkTo({ run: run?.id ?? "" })}>Tool calls</a>}
      </p>
      {about.verdict === "damaged" ? (
        <Problem text={`This record is damaged: ${about.message}`} />
      ) : (
        about.message && <p class="quiet">{about.message}</p>
      )}
    </header>
  );
}

export const Problem = ({ text }: { text?: string | null }) => (text ? <p role="alert">{text}</p> : null);

export function Choice({ label, chosen, options }: { label: string; chosen: Signal<string>; options: string[] }) {
  return (
    <select
      aria-label={label}
      value={chosen.value}
      onChange={(event) => {
        chosen.value = event.currentTarget.value;
      }}
    >
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
