/** Talking to the chosen resident, and giving errands. */

import { useSignal } from "@preact/signals";
import { layout, nameOf, selected, shown } from "../state/store";
import { Conversation } from "./Conversation";
import { addToDraft, draft } from "./draft";
import { ErrandBuilder } from "./ErrandBuilder";
import { LiveOnly } from "./parts";
import { Roster } from "./Roster";
import { isUnderWay, TaskCard } from "./Tasks";
import { TellNews } from "./TellNews";
import { address, transcriptOf } from "./transcript";
import { canListen, dictate, isListening } from "./voice";
import "./talk.css";

export function errandIdeas(resident: string): string[] {
  const { people, projects = [], shops = [], places } = layout.scenario;
  const other =
    [layout.personas.get("elena"), ...people].find((each) => each && !each.player && each.id !== resident)?.name ??
    "me";
  const coffee = shops.some((shop) => shop.stock.coffee) ? [`Bring a coffee to ${other}`] : [];
  const phrased = projects.map(({ phrases: [phrase] }) =>
    phrase.replace(/^(\w)(\w*) (?:an? )?/, (_, first, rest) => `${first.toUpperCase()}${rest} a `),
  );
  return [...coffee, ...phrased, `Visit ${places[0].name}`].slice(0, 3);
}

async function say(type: "chat" | "assign" | "tell", fields: object = {}): Promise<void> {
  const text = draft.peek().trim();
  if (!text) return;
  draft.value = "";
  if (!(await address(selected.peek(), type, text, fields))) addToDraft(text);
}

function CurrentErrands({ resident }: { resident: string }) {
  const errands = Object.entries(shown.value.state.errands).filter(
    ([, each]) => each.resident === resident && !each.parent,
  );
  const current = errands.filter(([, each], n) => isUnderWay(each) || n === errands.length - 1);
  return (
    <div class="current">
      {current.map(([key, errand]) => (
        <TaskCard key={key} id={key} errand={errand} isBrief />
      ))}
    </div>
  );
}

/** Lines that are said at a click, and errands that a click puts in the box. */
function Ideas({ resident }: { resident: string }) {
  const errands = errandIdeas(resident);
  return (
    <>
      <div class="ideas">
        {transcriptOf(resident).suggestions.map((line) => (
          <button key={line} type="button" class="say" onClick={() => address(resident, "chat", line)}>
            {line}
          </button>
        ))}
      </div>
      <div class="ideas">
        <ErrandBuilder resident={resident} />
        {errands.map((idea) => (
          <button
            key={idea}
            type="button"
            onClick={() => {
              if (errands.includes(draft.peek())) draft.value = "";
              addToDraft(idea);
            }}
          >
            {idea}
          </button>
        ))}
      </div>
    </>
  );
}

export function Talk() {
  const resident = selected.value;
  const isTelling = useSignal(false);
  const toggleTelling = () => {
    isTelling.value = !isTelling.value;
  };
  const startNews = () => {
    toggleTelling();
    say("tell", { stance: "confirms" });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    say(event.ctrlKey || event.metaKey ? "assign" : "chat");
  };
  return (
    <div class="talk">
      <Roster />
      <CurrentErrands resident={resident} />
      <Conversation resident={resident} />
      <LiveOnly>
        {isTelling.value ? (
          <TellNews resident={resident} typed={draft.value.trim()} onStart={startNews} onClose={toggleTelling} />
        ) : (
          <Ideas resident={resident} />
        )}
        <textarea
          aria-label="Message"
          rows={2}
          maxLength={1000}
          placeholder={`Say something to ${nameOf(selected.value)}…`}
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onKeyDown={onKeyDown}
        />
        <div class="row">
          <button type="button" title="Enter" onClick={() => say("chat")}>
            Chat
          </button>
          <button type="button" aria-pressed={isTelling.value} onClick={toggleTelling}>
            Tell news
          </button>
          {canListen && (
            <button type="button" aria-pressed={isListening.value} onClick={() => dictate(addToDraft)}>
              Dictate
            </button>
          )}
          <button type="button" class="primary" title="Ctrl+Enter" onClick={() => say("assign")}>
            Assign task
          </button>
        </div>
      </LiveOnly>
    </div>
  );
}
