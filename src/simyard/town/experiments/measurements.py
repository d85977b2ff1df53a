"""What is measured in one run, as rows of tidy tables."""

from collections import Counter
from statistics import fmean

from simyard.people.claims import Stance
from simyard.town.experiments.asking import Response
from simyard.town.rules.social.beliefs import maker_of, stance_of
from simyard.town.session import Town
from simyard.town.state import clock
from simyard.town.state.clock import HOUR
from simyard.town.state.values import TownEvent, Value

MEASUREMENTS_FILE = "measurements.json.z"
Cell = Value | dict[str, float] | None
Cells = dict[str, Cell]  # one row, by column
# The columns of each table, less `arm`, `seed` and `model`. `residents` also has the people's own columns and state.
COLUMNS = {
    "answers": (
        *("resident", "survey", "answer", "by", "value", "time", "hour"),
        *("wording", "order", "chances", "off_scale"),
    ),
    "residents": ("resident", "name", "role", "credits", "knows"),
    "assignments": ("resident", "factor", "condition", "time", "hour"),
    "beliefs": ("resident", "claim", "stance", "by"),
    "curves": ("measure", "value", "time", "hour"),
    "tellings": ("speaker", "listener", "claim", "stance", "is_first", "time", "hour"),
    "actions": ("resident", "action", "price", "text", "time", "hour"),
    "transcript": (
        *("group", "game", "round", "step", "measure", "kind", "resident", "role"),
        *("answer", "value", "chances", "by", "seen_by", "time", "hour"),
    ),
}
_ACTIONS = {"bought": "bought {item}", "made": "did {action}", "acted": "did {action}"}
_ACTIONS |= {"promise_kept": "kept a promise", "promise_broken": "broke a promise"}
_EVENTS_AT_ONCE = 10_000
STANCES: tuple[Stance, ...] = ("believes", "doubts", "denies")
BETWEEN_CHOICES = " | "


class Measurements:
    """Reads a town as it runs, and never changes it."""

    def __init__(self, town: Town) -> None:
        self._town = town
        self._began = town.world.now
        self._last_event = 0
        self._residents = town.world.residents
        self._claims = {news.id: news.id for news in town.setting.scenario.news}
        self._heard = {(person.id, key) for person in self._residents for key in person.knows}
        self._acquaintances = [(person, other) for person in self._residents for other in person.relationships]
        self._totals = Counter[str]()
        self.unmade = 0  # decisions that the model did not make, and no rule made for it
        self.tables: dict[str, list[Cells]] = {name: [] for name in COLUMNS}

    def follow_claim(self, key: str, name: str | None) -> None:
        """Adds a claim to the curves. One with no name goes by its words, since its id may differ between arms."""
        self._claims.setdefault(key, name or self._town.world.facts[key].text)

    def add_answer(self, resident: str, survey: str, response: Response, wording: int = 1) -> None:
        value = None if isinstance(response.answer, str) else response.answer
        text = response.answer if value is None else f"{value:.12g}"
        cells = {"resident": resident, "survey": survey, "answer": text, "by": response.by, "value": value}
        shown: Cells = {"wording": wording, "order": BETWEEN_CHOICES.join(response.order), "chances": response.chances}
        shown["off_scale"] = response.off_scale
        self.tables["answers"].append({**cells, **self._when(self._town.world.now), **shown})

    def add_line(self, **cells: Cell) -> None:
        """Adds a line to the transcript of a meeting or a game."""
        self.tables["transcript"].append(cells | self._when(self._town.world.now))

    def add_assignment(self, resident: str, factor: str, condition: str) -> None:
        self._add("assignments", self._town.world.now, resident, factor, condition)

    def sample(self) -> None:
        """Adds a point to each curve."""
        world = self._town.world
        while events := self._town.store.events(after=self._last_event, limit=_EVENTS_AT_ONCE):
            for event in events:
                self._note(event)
            self._last_event = events[-1]["id"]
        measures: dict[str, float | None] = {}
        for key, name in self._claims.items():
            measures |= {f"{stance}: {name}": share for stance, share in self._shares(key).items()}
        state = self._town.plugins.starting("town") | world.setting.scenario.state.town | world.meta.state
        measures |= {f"town.{name}": value for name, value in state.items() if not isinstance(value, str)}
        likings = [person.relationships[other] for person, other in self._acquaintances]
        measures |= self._totals
        measures["mean liking"] = fmean(likings or [0])
        for name, value in measures.items():
            self._add("curves", world.now, name, None if value is None else round(float(value), 6))

    def _shares(self, claim: str) -> dict[str, float | None]:
        """Gives the shares who have heard a claim, and who hold each stance.

        A belief that was never made counts in no stance's share, and where none was made those are missing.
        """
        stances = Counter(stance_of(person, claim) for person in self._residents if claim in person.knows)
        heard, undecided = stances.total(), stances[None]
        shares: dict[str, float | None] = {"heard": heard / len(self._residents)}
        for stance in STANCES:
            shares[stance] = None if 0 < heard == undecided else stances[stance] / (len(self._residents) - undecided)
        return shares

    def list_residents(self) -> None:
        setting = self._town.setting
        has_listed_ties = any(persona.knows for persona in setting.scenario.people)
        taken = ("arm", "seed", "model", *COLUMNS["residents"])
        for person in self._residents:
            persona = setting.personas[person.id]
            own = persona.columns | self._town.plugins.starting("me") | setting.scenario.state.me | person.state
            row: Cells = {"resident": person.id, "name": person.name, "role": persona.role, "credits": person.credits}
            row["knows"] = ";".join(persona.knows if has_listed_ties else persona.relationships)
            self.tables["residents"].append(row | {f"own_{k}" if k in taken else k: v for k, v in own.items()})

    def list_beliefs(self) -> None:
        for person in self._residents:
            for key in (key for key in self._claims if key in person.knows):
                cells = person.id, self._claims[key], stance_of(person, key), maker_of(person, key)
                self.tables["beliefs"].append(dict(zip(COLUMNS["beliefs"], cells, strict=True)))

    def _note(self, event: TownEvent) -> None:
        if event["kind"] in _ACTIONS:
            action = _ACTIONS[event["kind"]].format_map(event)
            self._totals[action] += 1
            self._add("actions", event["time"], event["actor"], action, event.get("price"), event["text"])
        elif event["kind"] == "unmade":
            self.unmade += 1
        elif event["kind"] == "learned" and event["how"] == "saw":
            self._heard.add((event["actor"] or "", event["fact"] or ""))
        elif event["kind"] in ("speech", "announced", "read_post") and (key := event.get("fact")):
            claim = self._claims.get(key) or self._town.world.facts[key].text
            for listener in (hearer for hearer in event["heard_by"] if not self._town.world.people[hearer].player):
                is_first = (listener, key) not in self._heard
                self._heard.add((listener, key))
                self._add("tellings", event["time"], event["actor"], listener, claim, event["stance"], is_first)

    def _add(self, table: str, time: int, *cells: Value | None) -> None:
        self.tables[table].append(dict(zip(COLUMNS[table], (*cells, *self._when(time).values()), strict=True)))

    def _when(self, time: int) -> Cells:
        return {"time": clock.in_words(time), "hour": round((time - self._began) / HOUR, 4)}
