/** Task cards and meetings. */

import "./errands.css";
import { effect, signal } from "@preact/signals";
import { run } from "../../record/source";
import { inWords, timeOfDay } from "../state/clock";
import { describe, stepForms } from "../state/steps";
import { act, listeners, live, me, nameOf, replay, selected, shown } from "../state/store";
import type { Errand } from "../state/types";
import { addToDraft, draft } from "./draft";
import { ErrandBuilder } from "./ErrandBuilder";
import { Ask, Portrait, placeName, Section } from "./parts";

const STATUSES: Record<string, string> = {
  approaching: "walking over",
  interpreting: "thinking",
  proposed: "is this right?",
  asking: "question",
  not_understood: "not understood",
};
const DISMISSALS_KEPT = 200;

export const isUnderWay = ({ status }: Errand) =>
  ["approaching", "interpreting", "proposed", "asking", "running", "blocked", "paused"].includes(status);

// Ids begin again in each town, so a card is known by its time and text too.
const cardKey = (id: string, { created, text }: Errand) => `${id} ${created} ${text.slice(0, 40)}`;
const dismissed = signal<string[]>(JSON.parse(localStorage.getItem("dismissed") ?? "[]"));
effect(() => localStorage.setItem("dismissed", JSON.stringify(dismissed.value)));

// A refused request goes back in the box, so that one word can be changed.
listeners.add(({ kind, errand }) => {
  const refused = kind === "errand_not_understood" && live.peek().state.errands[errand ?? ""];
  if (refused && refused.giver === me.peek() && !draft.peek().includes(refused.text)) addToDraft(refused.text);
});

/** A brief card shows only the step under way, and leaves the rest to the Tasks page. */
export function TaskCard({ id, errand, isBrief }: { id: string; errand: Errand; isBrief?: boolean }) {
  const { status, actions, done, evidence, steps } = errand;
  const isLive = !run && !replay.value;
  if (isLive && dismissed.value.includes(cardKey(id, errand))) return null;
  const canPause =
    ["running", "blocked"].includes(status) &&
    !errand.parent &&
    !actions.slice(done).some((action) => stepForms.get(action.kind)?.has_meeting);
  const awaitsPlayer = ["proposed", "asking"].includes(status);
  const { errands, people } = shown.value.state;
  const owner = (errands[errand.parent ?? ""] ?? errand).giver;
  const mayChange = isLive && (owner === me.value || !people[owner]?.player);
  const takesAnswer = status === "asking" && mayChange;
  const button = (label: string, type: string, style?: string) =>
    mayChange && (
      <button type="button" class={style} onClick={() => act(type, { errand: id })}>
        {label}
      </button>
    );
  const dismiss = () => {
    dismissed.value = [...dismissed.value, cardKey(id, errand)].slice(-DISMISSALS_KEPT);
  };
  const answer = async (text: string) => !!(await act("answer", { errand: id, text }));
  return (
    <article class={`card ${status}${isBrief ? " brief" : ""}`} aria-label={`Task: ${errand.text}`}>
      <header>
        <Portrait id={errand.resident} />
        <strong>{errand.text}</strong>
        <span class="status">{STATUSES[status] ?? status}</span>
        {isLive && !isUnderWay(errand) && (
          <button type="button" class="dismiss" aria-label="Dismiss" title="Dismiss" onClick={dismiss}>
            ×
          </button>
        )}
      </header>
      <ol class="steps">
        {(awaitsPlayer ? steps : actions).map((step, n) => (
          <li key={n} class={n < done ? "done" : n === done && isUnderWay(errand) && !awaitsPlayer ? "now" : ""}>
            {describe(step)}
          </li>
        ))}
      </ol>
      {takesAnswer && <Ask label={errand.blocker} button="Answer" onSend={answer} />}
      {errand.blocker && !takesAnswer && <p class="blocker">{errand.blocker}</p>}
      {evidence.length > 0 && (
        <details open={!isBrief && status === "completed" && evidence.length < 4}>
          <summary>Evidence ({evidence.length})</summary>
          {evidence.map((each) => (
            <p key={each.event}>
              <time>{timeOfDay(each.time)}</time> {each.text}
            </p>
          ))}
        </details>
      )}
      <footer class="row">
        <small>
          {nameOf(errand.resident)} for {nameOf(errand.giver)} ·{" "}
          {errand.interpreted_by === "player" ? "built step by step" : `read by ${errand.interpreted_by}`}
        </small>
        {status === "proposed" && button("Accept", "accept", "primary")}
        {awaitsPlayer && mayChange && <ErrandBuilder resident={errand.resident} replaces={{ id, steps }} />}
        {canPause && button("Pause task", "pause_errand")}
        {status === "paused" && button("Resume", "resume_errand")}
        {isUnderWay(errand) && button("Cancel", "cancel")}
      </footer>
    </article>
  );
}

export function Tasks() {
  const { errands, meetings } = shown.value.state;
  const sorted = Object.entries(errands).sort(
    ([, a], [, b]) => Number(isUnderWay(b)) - Number(isUnderWay(a)) || b.created - a.created,
  );
  const names = (ids: string[]) => ids.map(nameOf).join(", ") || "nobody";
  return (
    <>
      {!run && (
        <div class="row">
          <small>For {nameOf(selected.value)}</small>
          <ErrandBuilder resident={selected.value} />
        </div>
      )}
      {!sorted.length && <p class="bio">No errands yet. Choose a resident under Talk, and assign a task.</p>}
      {sorted.map(([id, errand]) => (
        <TaskCard key={id} id={id} errand={errand} />
      ))}
      {Object.keys(meetings).length > 0 && (
        <Section title="Meetings">
          {Object.entries(meetings).map(([id, each]) => (
            <article key={id} class="card">
              <header>
                <strong>
                  {placeName(each.place)}, {inWords(each.at)}
                </strong>
                <span class="status">{each.status}</span>
              </header>
              <p>
                Host: {nameOf(each.host)}. Accepted: {names(each.accepted)}. Declined: {names(each.declined)}. Came:{" "}
                {names(each.attended)}.
              </p>
              {each.status === "scheduled" &&
                each.invited.includes(me.value) &&
                ![...each.accepted, ...each.declined].includes(me.value) && (
                  <div class="row">
                    {[true, false].map((accept) => (
                      <button key={String(accept)} type="button" onClick={() => act("reply", { meeting: id, accept })}>
                        {accept ? "I will come" : "Decline"}
                      </button>
                    ))}
                  </div>
                )}
            </article>
          ))}
        </Section>
      )}
    </>
  );
}
