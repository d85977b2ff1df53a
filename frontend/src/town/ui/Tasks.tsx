/** Task cards and meetings. */

import { run } from "../../record/source";
import { inWords, timeOfDay } from "../state/clock";
import { act, layout, me, nameOf, replay, shown } from "../state/store";
import type { Errand, ErrandAction } from "../state/types";
import { Portrait, placeName, Section } from "./parts";

const STATUSES: Record<string, string> = {
  approaching: "walking over",
  interpreting: "thinking",
  not_understood: "not understood",
};

export const isUnderWay = ({ status }: Errand) =>
  ["approaching", "interpreting", "proposed", "running", "blocked", "paused"].includes(status);

function describe({ kind, person, place, item, thing, guests, minutes, at }: ErrandAction): string {
  const what = item ? layout.itemName(item) : "";
  const known: Record<string, string> = {
    deliver: `Bring ${what} to ${nameOf(person)}`,
    invite: `Invite ${guests?.map(nameOf).join(", ") ?? "neighbours"} to ${placeName(place)}${at ? ` at ${at}` : ""}`,
    wait: `Wait ${minutes} min`,
    report: "Report back",
    recruit: "Recruit a helper",
    receive: "Wait for the helper",
  };
  return (
    known[kind] ??
    [kind[0].toUpperCase() + kind.slice(1), what, nameOf(person), placeName(place), thing].filter(Boolean).join(" ")
  );
}

/** A brief card shows only the step under way, and leaves the rest to the Tasks page. */
export function TaskCard({ id, errand, isBrief }: { id: string; errand: Errand; isBrief?: boolean }) {
  const { status, actions, done, evidence } = errand;
  const canPause =
    ["running", "blocked"].includes(status) &&
    !errand.parent &&
    !actions.slice(done).some((each) => ["invite", "serve"].includes(each.kind));
  const { errands, people } = shown.value.state;
  const owner = (errands[errand.parent ?? ""] ?? errand).giver;
  const mayChange = !run && !replay.value && (owner === me.value || !people[owner]?.player);
  const button = (label: string, type: string) =>
    mayChange && (
      <button type="button" onClick={() => act(type, { errand: id })}>
        {label}
      </button>
    );
  return (
    <article class={`card ${status}${isBrief ? " brief" : ""}`} aria-label={`Task: ${errand.text}`}>
      <header>
        <Portrait id={errand.resident} />
        <strong>{errand.text}</strong>
        <span class="status">{STATUSES[status] ?? status}</span>
      </header>
      <ol class="steps">
        {actions.map((action, n) => (
          <li key={n} class={n < done ? "done" : n === done && isUnderWay(errand) ? "now" : ""}>
            {describe(action)}
          </li>
        ))}
      </ol>
      {errand.blocker && <p class="blocker">{errand.blocker}</p>}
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
          {nameOf(errand.resident)} for {nameOf(errand.giver)} · read by {errand.interpreted_by}
        </small>
        {status === "proposed" && button("Accept", "accept")}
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
