/** The things of the shown storey, each with its category and where that came from, to be corrected. */

import { useSignal } from "@preact/signals";
import type { ShownThing } from "../../generated/plan";
import { correct, isOnStorey, pickedThing, things } from "./store";

const MAX_LISTED = 50;
const SOURCES = {
  class: "from its IFC class",
  type: "from its IFC type",
  semantics: "from its USD semantics",
  label: "from your labels",
  name: "from its name",
};

function Row({ thing }: { thing: ShownThing }) {
  const { name, category, source } = thing;
  return (
    <li class="row" onFocusIn={() => Object.assign(pickedThing, { value: thing.id })}>
      <span>
        {name} <small>{source ? SOURCES[source] : "no category"}</small>
      </span>
      <input
        aria-label={`The category of ${name}`}
        placeholder="What is it?"
        defaultValue={category ?? ""}
        onChange={(event) => correct(thing, event.currentTarget.value)}
      />
    </li>
  );
}

export function Categories() {
  const search = useSignal("");
  const clicked = useSignal(pickedThing.value);
  // Only a click moves a row to the top. One that moved while it was typed in would lose the focus.
  if (!document.activeElement?.closest(".categories")) clicked.value = pickedThing.value;
  const rank = ({ id, category }: ShownThing) => (id === clicked.value ? 0 : category ? 2 : 1);
  const fits = ({ name, category }: ShownThing) =>
    `${name} ${category ?? ""}`.toLowerCase().includes(search.value.toLowerCase());
  const found = things.value
    .filter((thing) => thing.id === clicked.value || (isOnStorey(thing.box[0][2]) && fits(thing)))
    .sort((a, b) => rank(a) - rank(b));
  return (
    <>
      <input
        type="search"
        aria-label="Find a thing"
        placeholder="Find a thing"
        onInput={(event) => Object.assign(search, { value: event.currentTarget.value })}
      />
      <ul class="controls categories" aria-label="Things">
        {found.slice(0, MAX_LISTED).map((thing) => (
          <Row key={`${thing.id} ${thing.category}`} thing={thing} />
        ))}
      </ul>
      {found.length > MAX_LISTED && <small>And {found.length - MAX_LISTED} more; search to narrow the list.</small>}
    </>
  );
}
