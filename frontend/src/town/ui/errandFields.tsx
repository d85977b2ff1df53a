/** The builder's control for each sort of blank that a step can declare. */

import type { ComponentChildren } from "preact";
import type { SlotForm, StepData } from "../state/steps";
import { layout, live, me } from "../state/store";

const NEIGHBOURS_ASKED = 8; // the most that a resident walks round to
const MAX_GUESTS = 12;

interface FieldProps {
  slot: SlotForm;
  step: StepData;
  resident: string;
  onChange: (fields: Partial<StepData>) => void;
}
type Option = [id: string, name: string];

function peopleBut(resident: string): Option[] {
  const others = Object.entries(live.peek().state.people).filter(([id]) => id !== resident && id !== me.peek());
  return [[me.peek(), "me"], ...others.map(([id, person]): Option => [id, person.name])];
}

function optionsFor(field: string, resident: string): Option[] {
  const { places, items = [], things = [] } = layout.scenario;
  if (field === "person") return peopleBut(resident);
  if (field !== "thing") return (field === "place" ? places : items).map(({ id, name }) => [id, name]);
  const names = new Set(things.flatMap(({ name }) => (name ? [name.toLowerCase()] : [])));
  return [...names].sort().map((name) => [name, name]);
}

function Choice({ slot, step, resident, onChange }: FieldProps) {
  const field = slot.field as "person" | "place" | "item" | "thing";
  return (
    <select
      aria-label={labelOf(slot)}
      required={!!slot.question}
      value={step[field] ?? ""}
      onChange={(event) => onChange({ [field]: event.currentTarget.value || undefined })}
    >
      <option value="">{slot.question ? "Choose…" : "As usual"}</option>
      {optionsFor(field, resident).map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Guests({ slot, step, resident, onChange }: FieldProps) {
  const people = peopleBut(resident);
  const guests = step.guests ?? [];
  const neighbours = Math.min(NEIGHBOURS_ASKED, people.filter(([id]) => !live.peek().state.people[id].player).length);
  const invite = (ids: string[]) => onChange({ guests: ids.length ? ids : undefined, guest_count: undefined });
  const choose = (select: HTMLSelectElement) => {
    if (select.value === "*") onChange({ guests: undefined, guest_count: neighbours });
    else invite(select.value ? [...guests, select.value].slice(0, MAX_GUESTS) : guests);
  };
  return (
    <>
      <select
        aria-label={labelOf(slot)}
        required={!guests.length}
        value={step.guest_count ? "*" : ""}
        onChange={(event) => choose(event.currentTarget)}
      >
        <option value="">{guests.length ? "Add a guest…" : "Choose…"}</option>
        <option value="*">The neighbours</option>
        {people
          .filter(([id]) => !guests.includes(id))
          .map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </select>
      {people
        .filter(([id]) => guests.includes(id))
        .map(([id, name]) => (
          <button
            key={id}
            type="button"
            aria-label={`Leave out ${name}`}
            onClick={() => invite(guests.filter((guest) => guest !== id))}
          >
            {name} ×
          </button>
        ))}
    </>
  );
}

function Minutes({ slot, step, onChange }: FieldProps) {
  return (
    <input
      type="number"
      aria-label={labelOf(slot)}
      placeholder="Minutes"
      required={!!slot.question}
      min={1}
      max={1440}
      value={step.minutes ?? ""}
      onInput={(event) => onChange({ minutes: event.currentTarget.valueAsNumber || undefined })}
    />
  );
}

function When(props: FieldProps) {
  const { slot, step, onChange } = props;
  // A key that is there, though blank, keeps the choice of "in" while the number is retyped.
  const day = "minutes" in step && !("at" in step) ? "in" : step.tomorrow ? "tomorrow" : "today";
  const setDay = (chosen: string) =>
    onChange(chosen === "in" ? { minutes: 30 } : { at: step.at, tomorrow: chosen === "tomorrow" });
  return (
    <>
      <select aria-label="Day" value={day} onChange={(event) => setDay(event.currentTarget.value)}>
        <option value="today">At</option>
        <option value="tomorrow">Tomorrow at</option>
        <option value="in">In (minutes)</option>
      </select>
      {day === "in" ? (
        <Minutes {...props} />
      ) : (
        <input
          type="time"
          aria-label={labelOf(slot)}
          required={!!slot.question}
          value={step.at ?? ""}
          onInput={(event) => onChange({ at: event.currentTarget.value || undefined, tomorrow: step.tomorrow })}
        />
      )}
    </>
  );
}

function Words({ slot, step, onChange }: FieldProps) {
  return (
    <input
      aria-label={labelOf(slot)}
      required={!!slot.question}
      maxLength={1000}
      value={step.text ?? ""}
      onInput={(event) => onChange({ text: event.currentTarget.value })}
    />
  );
}

const CONTROLS: Record<string, (props: FieldProps) => ComponentChildren> = {
  guests: Guests,
  minutes: Minutes,
  when: When,
  text: Words,
};
const OPTIONAL: Record<string, string> = { place: "Where?", when: "When?", minutes: "For how long?" };
const labelOf = ({ field, question }: SlotForm) => question || `${OPTIONAL[field] ?? field} (optional)`;

/** The step's fields that a slot fills. A change to the slot replaces them all. */
export const keysOf = ({ field }: SlotForm) =>
  ({ when: ["at", "tomorrow", "minutes"], guests: ["guests", "guest_count"] })[field] ?? [field];

export function Field(props: FieldProps) {
  const Control = CONTROLS[props.slot.field] ?? Choice;
  return (
    <div class="blank">
      <small>{labelOf(props.slot)}</small>
      <div>
        <Control {...props} />
      </div>
    </div>
  );
}
