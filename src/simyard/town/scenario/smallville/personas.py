"""Reads a Generative Agents persona's prose for a routine, acquaintances and news. These are rough guesses by rule."""

import contextlib
import random
import re
from datetime import datetime
from typing import Any, NotRequired, TypedDict

from simyard.town.state.clock import DAY, HOUR, MINUTE, time_of_day

_TIME = r"(midnight|noon|\d{1,2}(?::\d\d)? ?[ap]m)"
_PRIVATE = re.compile(r"apartment|house|dorm|co-living|bathroom", re.I)
_PLAIN_WORDS = {"the", "and", "for", "room", "main", "common", "store", "garden", "kitchen"}
_CLOSE_TIE = re.compile(r"wife|husband|married|\bson\b|father|mother|friend|crush|mate")
ACQUAINTED, CLOSE = 25, 60  # of 100, for someone who is only mentioned, and for family and friends
PLAN_IMPORTANCE = 8  # of 10: the persona is said to be telling everyone


class PlaceData(TypedDict):
    """A scenario's place, before it is checked."""

    id: str
    name: str
    x: int
    y: int
    aliases: list[str]
    radius: NotRequired[int]
    room: NotRequired[str]


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")[:80]


class PersonaReader:
    """Makes a scenario's people of personas, and gathers their `news` on the way."""

    def __init__(
        self,
        places: list[PlaceData],
        addresses: dict[tuple[str, str], str],
        names: list[str],
        whispers: dict[str, list[str]],
        start_date: str,
    ) -> None:
        self._public = [place for place in places if not _PRIVATE.search(place["name"])] or places
        self._addresses = addresses
        self._names = names
        self._whispers = whispers
        self._start_date = start_date
        self.news: list[dict[str, object]] = []

    def person(self, name: str, scratch: dict[str, Any]) -> dict[str, object]:
        text = {
            key: str(scratch.get(key) or "").replace("*", "").strip()
            for key in ("innate", "learned", "currently", "lifestyle", "daily_plan_req", "living_area")
        }
        sector, arena = ["", "", *text["living_area"].casefold().split(":")][-2:]
        home = self._addresses.get((sector.strip(), arena.strip()), self._public[0]["id"])
        self._find_news(name, text["currently"])
        prose = (text["learned"], text["currently"], text["daily_plan_req"], *self._whispers[name])
        memories = [passage for passage in prose if passage]
        relationships: dict[str, int] = {}
        for other in self._names:
            if other != name and (mentions := [memory for memory in memories if other in memory]):
                is_close = _CLOSE_TIE.search(" ".join(mentions))
                relationships[slug(other)] = CLOSE if is_close else ACQUAINTED
        role = re.search(r"\bis an? ([\w -]+?)(?: (?:who|at|of|in|and|with|for)\b|[,.])", text["learned"])
        return {
            "id": slug(name),
            "name": name,
            "role": role[1].capitalize() if role else "",
            "home": home,
            "bio": f"{text['learned']} Traits: {text['innate']}. {text['currently']}",
            "memories": memories,
            "relationships": relationships,
            "routine": self._routine(name, text, home),
        }

    def _routine(self, name: str, text: dict[str, str], home: str) -> list[dict[str, object]]:
        """Makes a routine: work where the daily plan says, and outings to places that the memories mention."""
        rng = random.Random(name)
        wakes = _time_after(r"wakes?(?: up)?", text["lifestyle"], 7)
        sleeps = _time_after(r"bed", text["lifestyle"], 23)
        day_s = (sleeps - wakes) % DAY
        work, *others = self._mentioned(text["daily_plan_req"]) or [home]
        haunts = [*others, *self._mentioned(" ".join([text["currently"], *self._whispers[name]]))]
        haunts = haunts or [rng.choice(self._public)["id"]]
        is_tied = bool(re.search(r"\bopens\b|\bcounter\b", text["daily_plan_req"]))
        day = [
            (0.0, home, "Getting ready for the day"),
            (0.08, work, "At work"),
            (0.35, work if is_tied else haunts[0], "Having lunch"),
            (0.43, work, "At work"),
            (0.62, work if is_tied else rng.choice(self._public)["id"], "Out and about"),
            (0.75, rng.choice(haunts), "Spending the evening out"),
            (0.88, home, "Winding down"),
        ]
        routine: list[dict[str, object]] = [
            {"at": time_of_day(wakes + int(share * day_s) // MINUTE * MINUTE), "place": place, "activity": doing}
            for share, place, doing in day
        ]
        return [*routine, {"at": time_of_day(sleeps), "place": home, "activity": "Sleeping", "asleep": True}]

    def _mentioned(self, text: str) -> list[str]:
        """The public places that a text names, in its order. Names go first: Ryan Park is no park."""
        for name in self._names:
            text = text.replace(name, "")
        found = {}
        for place in self._public:
            words = set(re.findall(r"[a-z]{3,}", place["name"].rpartition(", ")[2].lower())) | set(place["aliases"])
            pattern = "|".join(map(re.escape, sorted(words - _PLAIN_WORDS)))
            if pattern and (match := re.search(rf"\b(?:{pattern})\b", text, re.I)):
                found[place["id"]] = match.start()
        return sorted(found, key=found.__getitem__)

    def _find_news(self, name: str, currently: str) -> None:
        """Adds to `news` what a persona is said to be planning, and telling others about."""
        plan = re.search(r"is planning on (.+?)(?: and (?:he|she|they) (?:is|are) telling|\.(?:\s|$)|$)", currently)
        if not plan or "telling" not in currently:
            return
        key = slug(name)
        text = f"{name} is planning on {plan[1]}."
        news: dict[str, object] = {"id": f"{key}-news", "text": text, "known_by": [key], "importance": PLAN_IMPORTANCE}
        date = re.search(r"([A-Z][a-z]+ \d{1,2})(?:st|nd|rd|th)?, (\d{4})", currently)
        hours = re.search(rf"from {_TIME} to {_TIME}", currently)
        if date and hours and (places := self._mentioned(plan[1])):
            with contextlib.suppress(ValueError):
                start = datetime.strptime(self._start_date, "%B %d, %Y")
                day = (datetime.strptime(" ".join(date.groups()), "%B %d %Y") - start).days + 1
                begins, ends = map(_seconds, hours.groups())
                minutes = (ends - begins) % DAY // MINUTE or 60
                if day >= 1:
                    news["gathering"] = {"place": places[0], "day": day, "at": time_of_day(begins), "minutes": minutes}
        self.news.append(news)


def _time_after(verb: str, text: str, usual_hour: int) -> int:
    match = re.search(rf"{verb} (?:around|at) {_TIME}", text)
    return _seconds(match[1]) if match else usual_hour * HOUR


def _seconds(words: str) -> int:
    match = re.fullmatch(r"(\d+)(?::(\d\d))? ?([ap])m", words.replace("midnight", "12am").replace("noon", "12pm"))
    assert match
    return (int(match[1]) % 12 + (12 if match[3] == "p" else 0)) * HOUR + int(match[2] or 0) * MINUTE
