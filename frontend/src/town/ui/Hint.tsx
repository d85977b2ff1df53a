/** Leads a first-time player to a first errand. */

import { signal } from "@preact/signals";
import { layout, live, me, selected } from "../state/store";
import { addToDraft, draft } from "./draft";
import { Portrait } from "./parts";
import { errandIdeas } from "./Talk";
import { isUnderWay } from "./Tasks";

const isDismissed = signal(localStorage.getItem("hint") === "seen");
const helper = layout.personas.get("samir") ?? layout.scenario.people.find((each) => !each.player);

function dismiss(): void {
  localStorage.setItem("hint", "seen");
  isDismissed.value = true;
}

function fillIn(): void {
  selected.value = helper?.id ?? "";
  addToDraft(errandIdeas(selected.value)[0]);
  document.querySelector<HTMLElement>(".panel nav button")?.click();
  setTimeout(() => document.querySelector("textarea")?.focus());
}

export function Hint() {
  if (isDismissed.value || !helper) return null;
  const given = Object.values(live.value.state.errands).filter((each) => each.giver === me.value);
  const isDone = given.some((each) => each.status === "completed");
  const isRefused = given.some((each) => each.status === "not_understood" && each.text === draft.value);
  const typing = isRefused ? "reword" : "send";
  const stage = isDone ? "done" : given.some(isUnderWay) ? "watch" : draft.value ? typing : "begin";
  const text = {
    begin: `Welcome to ${layout.scenario.name}. Click the ground or use the arrow keys to walk. ${helper.name} looks free for an errand.`,
    send: "Now press Assign task, or Ctrl+Enter. You will walk over and ask in person.",
    reword: "That was not understood. Put it more plainly, or press Build errand.",
    watch: "Watch it happen. Only what is really done counts, and the task card keeps the evidence.",
    done: "Your first errand is done. Next, try a picnic, tell someone a rumour, or close the cafe.",
  }[stage];
  return (
    <section class="hint" aria-label="Hint">
      <Portrait id={helper.id} />
      <p>{text}</p>
      {stage === "begin" && (
        <button type="button" class="primary" onClick={fillIn}>
          Ask {helper.name.split(" ")[0]}
        </button>
      )}
      <button type="button" onClick={dismiss}>
        {isDone ? "Thanks" : "Skip"}
      </button>
    </section>
  );
}
