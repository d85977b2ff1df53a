import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { run } from "../../record/source";
import { unsent } from "../state/api";
import { isConnected, listeners, live, me, nameOf, notice, notify, replay, shown } from "../state/store";
import { counted } from "../state/wording";
import { Editor, isEditing } from "./Editor";
import { Hint } from "./Hint";
import { Hud } from "./Hud";
import { Inside } from "./Inside";
import { News } from "./News";
import { Playback } from "./Playback";
import { Recorded } from "./Recorded";
import { Talk } from "./Talk";
import { isUnderWay, Tasks } from "./Tasks";
import { Tools } from "./Tools";

const TABS: Record<string, FunctionComponent> = run
  ? { Inside, Tasks, News }
  : { Talk, Tasks, Inside, News, Town: Tools };
const tab = signal(Object.keys(TABS)[0]);
const isFolded = signal(false);

listeners.add(({ kind, actor, errand }) => {
  const given = live.peek().state.errands[errand ?? ""];
  if (given?.giver === me.peek() && kind === "errand_completed") notify(`${nameOf(actor)} finished: ${given.text}`);
  if (given?.giver === me.peek() && ["errand_blocked", "errand_failed"].includes(kind))
    notify(`${nameOf(actor)}: ${given.blocker}`);
});

function TaskCount() {
  const count = Object.values(shown.value.state.errands).filter(isUnderWay).length;
  return count ? (
    <span class="count" aria-hidden="true">
      {count}
    </span>
  ) : null;
}

function Notices() {
  const waiting = unsent.value ? ` ${counted(unsent.value, "command")} will be sent when it is back.` : "";
  const text = isConnected.value ? notice.value : `Reconnecting to the town.${waiting}`;
  return <output class="notice">{text}</output>;
}

export function App() {
  const Body = TABS[tab.value];
  return (
    <>
      <div class="world" role="img" aria-label="The town. Walk with the arrow keys; the panel lists everyone in it." />
      <div class="tags" aria-hidden="true" />
      <Hud />
      <div class="foot">
        <Notices />
        {run ? <Recorded /> : replay.value ? <Playback /> : <Hint />}
      </div>
      <aside class={isFolded.value ? "panel folded" : "panel"} aria-label="Town journal">
        <nav aria-label="Journal pages">
          {Object.keys(TABS).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={tab.value === name}
              onClick={() => {
                tab.value = name;
                isFolded.value = false;
              }}
            >
              {name}
              {name === "Tasks" && <TaskCount />}
            </button>
          ))}
          <button
            type="button"
            class="fold"
            aria-label="Fold the journal"
            aria-expanded={!isFolded.value}
            onClick={() => {
              isFolded.value = !isFolded.value;
            }}
          >
            ▾
          </button>
        </nav>
        <main>
          <Body />
        </main>
      </aside>
      {isEditing.value && <Editor />}
    </>
  );
}
