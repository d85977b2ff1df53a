/** Choosing and finding a resident. */

import { useSignal } from "@preact/signals";
import { camera } from "../scene/stage";
import { layout, selected, shown } from "../state/store";
import { Pockets, Portrait } from "./parts";

const LISTED = 30;
const SEARCH_ABOVE = 6;
const residents = layout.scenario.people.filter((each) => !each.player);

function Chosen() {
  const id = selected.value;
  const person = shown.value.state.people[id];
  const isFollowed = camera.following.value === id;
  return (
    <div class="chosen-one">
      <div class="row">
        <h2>
          {person.name} <small>{layout.personas.get(id)?.role}</small>
        </h2>
        <button
          type="button"
          aria-pressed={isFollowed}
          onClick={() => {
            camera.following.value = isFollowed ? null : id;
          }}
        >
          Follow
        </button>
      </div>
      <p class="quiet">{person.doing || "Looking about"}</p>
      <Pockets person={person} />
    </div>
  );
}

export function Roster() {
  const search = useSignal("");
  const found = residents.filter((each) =>
    `${each.name} ${each.role}`.toLowerCase().includes(search.value.toLowerCase()),
  );
  const choose = (id: string) => {
    selected.value = id;
    camera.following.value = id;
  };
  return (
    <>
      {residents.length > SEARCH_ABOVE && (
        <input
          type="search"
          aria-label="Find a resident"
          placeholder={`Find one of ${residents.length} residents`}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
        />
      )}
      <nav class="roster" aria-label="Residents">
        {found.slice(0, LISTED).map(({ id, name }) => (
          <button
            key={id}
            type="button"
            aria-label={name}
            aria-pressed={selected.value === id}
            onClick={() => choose(id)}
          >
            <Portrait id={id} />
            {name.split(" ")[0]}
          </button>
        ))}
      </nav>
      <Chosen />
    </>
  );
}
