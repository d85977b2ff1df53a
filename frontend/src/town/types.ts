/** What the server sends. docs/town-api.md and docs/town-scenarios.md describe it. */

export type Rect = [x: number, y: number, width: number, height: number];
export type Table<T> = Record<string, T>;

export interface Room {
  id: string;
  name: string;
  rects: Rect[];
  doors?: [number, number][];
  style?: string;
}
export interface Place {
  id: string;
  name: string;
  x: number;
  y: number;
  room?: string;
}
export interface Thing {
  kind: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  name?: string;
  solid?: boolean;
}
export interface Activity {
  place: string;
  activity: string;
  at?: string;
  asleep?: boolean;
}
export interface Persona {
  id: string;
  name: string;
  x: number;
  y: number;
  role?: string;
  bio?: string;
  player?: boolean;
  routine?: Activity[];
}
export interface Scenario {
  name?: string;
  terrain: string[];
  rooms?: Room[];
  places: Place[];
  districts?: { name: string; place: string; color?: string }[];
  things?: Thing[];
  people: Persona[];
  items?: { id: string; name: string }[];
  shops?: { place: string; stock: Table<number> }[];
  projects?: { id: string; name: string; phrases: string[] }[];
}

export interface Person {
  name: string;
  player: boolean;
  tile: number;
  doing: string;
  asleep: boolean;
  using: number | null;
  credits: number;
  inventory: Table<number>;
  bed: { tile: number; stage: string; ripe_at: number } | null;
  errand: string | null;
  listening_for: string | null;
}
export interface Action {
  kind: string;
  step: number;
  person?: string;
  place?: string;
  item?: string;
  thing?: string;
  guests?: string[];
  minutes?: number;
  at?: string;
}
export interface Errand {
  resident: string;
  giver: string;
  text: string;
  status: string;
  interpreted_by: string;
  actions: Action[];
  done: number;
  evidence: { event: number; time: number; text: string }[];
  blocker: string;
  parent: string | null;
  created: number;
}
export interface Meeting {
  host: string;
  place: string;
  at: number;
  status: string;
  invited: string[];
  accepted: string[];
  declined: string[];
  attended: string[];
}
export interface State {
  meta: { town: { weather: string; paused: boolean; speed: number } };
  people: Table<Person>;
  sites: Table<{ closed: string | null; stock: Table<number> }>;
  errands: Table<Errand>;
  meetings: Table<Meeting>;
  facts: Table<{ text: string }>;
}
export interface TownEvent {
  id: number;
  time: number;
  kind: string;
  actor: string | null;
  text: string;
  to?: string;
  player?: string;
  by?: string;
  errand?: string;
}
export interface Memory {
  id: number;
  time: number;
  kind: string;
  text: string;
  sources: (Memory | number)[];
  supports?: boolean;
}
export interface MindStatus {
  label: string;
  state: string;
  retry_in_s: number;
  requests: number;
  max_requests: number | null;
  input_tokens: number;
  output_tokens: number;
  embedding_requests: number;
  retrieval: string;
  errors: number;
  fallbacks: number;
  last_error: string | null;
  save_error: string | null;
  last_call_ms: Table<number>;
  calls: Table<{ count: number; mean_ms: number }>;
  queue: { resident: string; kind: string; state: string; waited_s: number }[];
}
