/** Talking to the chosen resident, and giving errands. */

import { useEffect, useRef } from "preact/hooks";
import { camera } from "../scene/stage";
import { timeOfDay } from "../state/clock";
import { act, history, layout, me, nameOf, selected, shown } from "../state/store";
import { addToDraft, draft } from "./draft";
import { mind } from "./Hud";
import { LiveOnly } from "./parts";
import { Roster } from "./Roster";
import { isUnderWay, TaskCard } from "./Tasks";
import { canListen, dictate, isListening } from "./voice";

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

async function say(type: "chat" | "assign" | "tell"): Promise<void> {
  const text = draft.peek().trim();
  if (!text) return;
  draft.value = "";
  camera.following.value = me.peek();
  if (!(await act(type, { resident: selected.peek(), text }))) addToDraft(text);
}

function Conversation() {
  const list = useRef<HTMLDivElement>(null);
  const [id, { time, state }] = [selected.value, shown.value];
  const lines = history.value.filter((each) => [each.actor, each.to, each.person].includes(id) && each.time <= time);
  const errands = Object.entries(state.errands).filter(([, each]) => each.resident === id && !each.parent);
  const current = errands.filter(([, each], n) => isUnderWay(each) || n === errands.length - 1);
  const waiting = mind.value?.queue.find((each) => each.resident === id && ["chat", "errand"].includes(each.kind));
  useEffect(() => {
    // It also reports once at the start, so this shows each new line, and the last one when the card above grows.
    const sizes = new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight));
    sizes.observe(list.current as Element);
    return () => sizes.disconnect();
  }, [lines.length, !!waiting, id]);
  return (
    <>
      <div class="current">
        {current.map(([key, errand]) => (
          <TaskCard key={key} id={key} errand={errand} isBrief />
        ))}
      </div>
      <div class="conversation" role="log" aria-label="Conversation" ref={list}>
        {!lines.length && <p class="bio">“{layout.personas.get(id)?.bio}”</p>}
        {lines.map((line) => (
          <p key={line.id} class={line.actor === me.value ? "line mine" : "line"}>
            {line.text}
            <small>
              {timeOfDay(line.time)}
              {line.kind === "unsaid" ? " · not said, since you walked off" : line.by !== "player" && ` · ${line.by}`}
            </small>
          </p>
        ))}
        {waiting && (
          <p class="line quiet">
            {waiting.state === "queued" ? "Queued for the model" : "Generating a reply"} · {waiting.waited_s.toFixed(0)}{" "}
            s
          </p>
        )}
      </div>
    </>
  );
}

export function Talk() {
  const ideas = errandIdeas(selected.value);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    say(event.ctrlKey || event.metaKey ? "assign" : "chat");
  };
  return (
    <div class="talk">
      <Roster />
      <Conversation />
      <LiveOnly>
        <div class="ideas">
          {ideas.map((idea) => (
            <button
              key={idea}
              type="button"
              onClick={() => {
                if (ideas.includes(draft.peek())) draft.value = "";
                addToDraft(idea);
              }}
            >
              {idea}
            </button>
          ))}
        </div>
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
          <button type="button" title="They may pass it on" onClick={() => say("tell")}>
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
