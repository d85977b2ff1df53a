/** What a resident wants, believes and has promised, and how they like their neighbours. */
import type { ShownResident } from "../../generated/town";
import { timeOfDay } from "../state/clock";
import { nameOf, shown } from "../state/store";
import { placeName, Section } from "./parts";

const LISTED = 12;

export function Beliefs({ details }: { details: ShownResident }) {
  const { goal, promise, knows, relationships, attributes, state } = details;
  const own = Object.entries({ ...attributes, ...state });
  const liked = Object.entries(relationships).sort((a, b) => b[1] - a[1]);
  return (
    <>
      {(goal || promise || own.length > 0) && (
        <Section title="About">
          {goal && <p>Goal: {goal}</p>}
          {promise && (
            <p>
              Has promised to call on {nameOf(promise.to)} at {placeName(promise.place)}, at {timeOfDay(promise.at)}.
            </p>
          )}
          {own.map(([name, value]) => (
            <p key={name} class="entry">
              {name.replaceAll("_", " ")} <small>{String(value)}</small>
            </p>
          ))}
        </Section>
      )}
      <Section title="Beliefs">
        {!Object.keys(knows).length && <p class="quiet">Has heard no news yet.</p>}
        {Object.entries(knows)
          .slice(-LISTED)
          .reverse()
          .map(([id, { stance = "believes", source, by = "rules" }]) => (
            <p key={id} class="belief">
              {stance ? <span class={`status ${stance}`}>{stance}</span> : <em>undecided</em>}{" "}
              {shown.value.state.facts[id]?.text} {source && <small>from {nameOf(source)}</small>}
              {stance && by !== "rules" && <small> · made by {by}</small>}
            </p>
          ))}
      </Section>
      <Section title="Relationships">
        {liked.slice(0, LISTED).map(([id, level]) => (
          <label key={id} class="entry liking">
            <span>{nameOf(id)}</span>
            <meter max={100} value={level} /> <small>{level}</small>
          </label>
        ))}
        {liked.length > LISTED && <p class="quiet">And {liked.length - LISTED} more.</p>}
      </Section>
    </>
  );
}
