/** A resident's needs, plan and memories, and an interview. */

import { useSignal } from "@preact/signals";
import type { Interview, ShownResident } from "../../generated/town";
import { run } from "../../record/source";
import { request } from "../state/api";
import { inWords } from "../state/clock";
import { notify, replay, selected } from "../state/store";
import type { Memory } from "../state/types";
import { inPlainWords } from "../state/wording";
import { Beliefs } from "./Beliefs";
import { Ask, placeName, Section, usePolled } from "./parts";
import { Roster } from "./Roster";

function Memories({ memories }: { memories: Memory[] }) {
  return (
    <ul class="memories">
      {memories.map((memory) => (
        <li key={memory.id} class={memory.kind}>
          {memory.text}{" "}
          <small>
            {inWords(memory.time)} · {memory.kind}
          </small>
          {typeof memory.sources[0] === "object" && (
            <details>
              <summary>Because of</summary>
              <Memories memories={memory.sources as Memory[]} />
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Inside() {
  const id = selected.value;
  const details = usePolled<ShownResident>(`residents/${id}`);
  const memories = usePolled<{ memories: Memory[] }>(`residents/${id}/memories?limit=300`, 4000)?.memories ?? [];
  const [interview, isAsking] = [useSignal<Interview | null>(null), useSignal(false)];
  const answer = interview.value?.resident === id ? interview.value : null;
  const reflections = memories.filter((each) => each.kind === "reflection");
  const ask = async (question: string) => {
    if (isAsking.peek()) return false;
    isAsking.value = true;
    try {
      interview.value = await request<Interview>("interview", { resident: id, question });
      return true;
    } catch (error) {
      notify(inPlainWords((error as Error).message));
      return false;
    } finally {
      isAsking.value = false;
    }
  };
  return (
    <>
      <Roster />
      {run && <p class="quiet">Needs, beliefs and memories are as the run left them.</p>}
      <Section title="Needs">
        <div class="needs">
          {Object.entries(details?.needs ?? {}).map(([need, level]) => (
            <label key={need}>
              {need}
              <meter max={100} value={level} />
            </label>
          ))}
        </div>
      </Section>
      {details && <Beliefs details={details} />}
      {!run && !replay.value && (
        <Section title="Interview">
          <Ask label="Ask a question" button="Ask" onSend={ask} />
          {isAsking.value && <p class="quiet">Thinking…</p>}
          {answer && (
            <p class="line">
              {answer.answer}
              <small>{answer.by}</small>
            </p>
          )}
          {answer && !answer.supported && (
            <p class="blocker">No memory supports: {answer.unsupported_words.join(", ")}</p>
          )}
        </Section>
      )}
      <Section title={details?.plan.length ? "Plan, made by the model" : "Routine"}>
        {(details?.plan.length ? details.plan : (details?.routine ?? [])).map((each, n) => (
          <p key={n} class="entry">
            <time>{each.at}</time> {each.activity} <small>{placeName(each.place)}</small>
          </p>
        ))}
      </Section>
      {!!details?.recalled.length && (
        <Section title="Retrieved for the last reply">
          <Memories memories={details.recalled} />
        </Section>
      )}
      <Section title="Reflections">
        {reflections.length ? (
          <Memories memories={reflections} />
        ) : (
          <p class="quiet">None yet. They come after enough has happened.</p>
        )}
      </Section>
      <Section title="Memories">
        <Memories memories={memories.slice(0, 60)} />
      </Section>
    </>
  );
}
