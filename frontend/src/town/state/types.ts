/** The game's names for what the server sends. docs/town/api.md and docs/town/scenarios.md describe it. */

export type {
  Activity,
  EmbeddedMindStatus,
  ErrandAction,
  LiveMindStatus as MindStatus,
  Persona,
  Place,
  Room,
  Scenario,
  ShownErrand as Errand,
  ShownMeeting as Meeting,
  ShownMemory as Memory,
  ShownPerson as Person,
  ShownState as State,
  Thing,
  TownEvent,
} from "../../generated/town";

export type Rect = [x: number, y: number, width: number, height: number];
export type Table<T> = Record<string, T>;
