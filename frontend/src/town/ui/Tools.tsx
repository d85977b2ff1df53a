/** Going places, changing the town, and the state of the model. */

import { useSignal } from "@preact/signals";
import { camera, inspectedRoom } from "../scene/stage";
import { act, joinAs, layout, me, nameOf, notify, replay, selected, shown } from "../state/store";
import { counted } from "../state/wording";
import { isEditing } from "./Editor";
import { lookAtPlace, mind } from "./Hud";
import { openPlayback } from "./Playback";
import { Ask, LiveOnly, Pockets, placeName, Section } from "./parts";
import { errandIdeas } from "./Talk";
import { canSpeak, readsAloud } from "./voice";

const PLACES_LISTED = 200;
const { scenario } = layout;
const cafe = scenario.shops?.find((shop) => shop.stock.coffee)?.place;

function roomFor(id: string) {
  return scenario.rooms?.find((room) => room.id === (layout.places.get(id)?.room ?? id));
}

function Places() {
  const place = useSignal(scenario.places[0].id);
  const room = roomFor(place.value);
  const things = room
    ? (scenario.things ?? []).filter((thing) => thing.name && layout.roomAt(thing.x, thing.y) === room)
    : [];
  const choose = (id: string) => {
    place.value = id;
    inspectedRoom.value = roomFor(id);
    lookAtPlace(id);
  };
  const walk = () => {
    const [x, y] = room?.doors?.[0] ?? [];
    act("walk", room && !layout.places.get(place.value)?.room ? { x, y } : { place: place.value });
    camera.following.value = me.peek();
  };
  return (
    <Section title="Places">
      <div class="row">
        <select aria-label="Place" value={place.value} onChange={(event) => choose(event.currentTarget.value)}>
          {scenario.places.slice(0, PLACES_LISTED).map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <button type="button" onClick={walk}>
          {room ? "Go inside" : "Walk there"}
        </button>
      </div>
      <div class="ideas">
        {[...new Set(things.map((thing) => thing.name))].map((name) => (
          <button
            key={name}
            type="button"
            onClick={() =>
              act("assign", { resident: selected.peek(), text: `Visit ${place.value} then use the ${name}` })
            }
          >
            {nameOf(selected.value)}: use the {name}
          </button>
        ))}
      </div>
    </Section>
  );
}

function Happenings() {
  const { meta, sites, people } = shown.value.state;
  const [isRaining, isClosed] = [meta.town.weather === "rain", !!sites[cafe ?? ""]?.closed];
  const picnic = errandIdeas(selected.value).find((idea) => idea.includes("picnic"));
  return (
    <>
      <Section title={`You are ${nameOf(me.value)}`}>
        {people[me.value] && <Pockets person={people[me.value]} />}
        <Ask
          label="Play under another name"
          button="Join"
          maxLength={40}
          onSend={(name) =>
            joinAs(name).then((hasJoined) => {
              camera.following.value = me.peek();
              return hasJoined;
            })
          }
        />
      </Section>
      <Section title="Make something happen">
        <div class="row wrap">
          <button type="button" onClick={() => act("weather", { weather: isRaining ? "clear" : "rain" })}>
            {isRaining ? "Stop the rain" : "Make it rain"}
          </button>
          {cafe && (
            <button type="button" onClick={() => act(isClosed ? "open" : "close", { place: cafe })}>
              {isClosed ? "Open the cafe" : "Close the cafe"}
            </button>
          )}
          {picnic && (
            <button type="button" onClick={() => act("assign", { resident: selected.peek(), text: picnic })}>
              Ask {nameOf(selected.value)} to organize a picnic
            </button>
          )}
        </div>
        {scenario.shops?.slice(0, 6).map(({ place, stock }) => (
          <p key={place} class="entry">
            {placeName(place)}{" "}
            <small>
              {sites[place]?.closed
                ? "closed"
                : Object.keys(stock)
                    .map((item) => `${sites[place]?.stock[item] ?? 0} ${layout.itemName(item)}`)
                    .join(", ")}
            </small>
          </p>
        ))}
      </Section>
    </>
  );
}

function Model() {
  const status = mind.value;
  if (!status || replay.value) return null;
  if (status.state === "offline")
    return (
      <Section title="Model">
        <p>Offline. No model is in use: rules and templates stand in for one.</p>
      </Section>
    );
  const figures = {
    State: `${status.failing ? "unreachable" : status.state.replace("_", " ")}${status.retry_in_s ? `, retrying in ${status.retry_in_s.toFixed(0)} s` : ""}`,
    Requests: `${status.requests}${status.max_requests === null ? "" : ` of ${status.max_requests}`}`,
    Tokens: `${status.input_tokens} in, ${status.output_tokens} out`,
    Retrieval: `${status.retrieval}, ${counted(status.embedding_requests, "embedding request")}`,
    Errors: `${status.errors}, with ${counted(status.fallbacks, "fallback")}`,
    ...Object.fromEntries(
      Object.entries(status.calls).map(([kind, { count, mean_ms }]) => [
        `Time to ${kind}`,
        `${mean_ms} ms, mean of ${count}`,
      ]),
    ),
    ...Object.fromEntries(Object.entries(status.last_call_ms).map(([phase, ms]) => [`Last ${phase}`, `${ms} ms`])),
    Queue: String(status.queue.length),
  };
  return (
    <Section title="Model">
      <p>{status.label}</p>
      {Object.entries(figures).map(([name, value]) => (
        <p key={name} class="entry">
          {name} <small>{value}</small>
        </p>
      ))}
      {status.queue.slice(0, 8).map((each, n) => (
        <p key={n} class="entry">
          {nameOf(each.resident)}: {each.kind}{" "}
          <small>
            {each.state}, {each.waited_s.toFixed(0)} s
          </small>
        </p>
      ))}
      {status.last_error && <p class="blocker">{status.last_error}</p>}
    </Section>
  );
}

export function Tools() {
  return (
    <>
      <LiveOnly>
        <Happenings />
        <Places />
      </LiveOnly>
      <Section title="Tools">
        <div class="row wrap">
          <button type="button" disabled={!!replay.value} onClick={openPlayback}>
            Playback
          </button>
          <button
            type="button"
            onClick={() => {
              isEditing.value = true;
            }}
          >
            Scenario editor
          </button>
          <button
            type="button"
            onClick={() =>
              act("save").then((saved) => saved && notify("Saved. The town also saves itself at every tick."))
            }
          >
            Save town
          </button>
          {canSpeak && (
            <button
              type="button"
              aria-pressed={readsAloud.value}
              onClick={() => {
                readsAloud.value = !readsAloud.value;
              }}
            >
              Read replies aloud
            </button>
          )}
          <a href="gallery.html" target="_blank" rel="noopener">
            Art gallery
          </a>
        </div>
        <p class="quiet">Arrows or WASD walk, and with Shift pan. + and − zoom, C recentres, P pauses.</p>
      </Section>
      <Model />
    </>
  );
}
