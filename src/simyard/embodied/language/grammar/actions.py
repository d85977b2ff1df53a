"""Finds the actions that are no plain movement: done, look around, and go to a pixel."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simyard.embodied.language.grammar import chinese, english, japanese
from simyard.embodied.language.grammar.intent import stance_between
from simyard.embodied.language.grammar.sentences import ACTION_LABEL, Sentence
from simyard.embodied.language.phrase import Phrase, Verb
from simyard.embodied.language.points import POINT, point_in

_ENDS_CLAUSE = r"(?=['\")\]} ]*(?:$|[,;?(]|now\b|here\b|because\b|since\b|as\b| - |—))"
_IS_DONE = (
    r"\b(?:(?:i am|(?<=and )am|i'm|we are|we're) (?:now |all )?(?:done|finished)(?: with (?:the|my|this) task)?"
    r"|i(?: have|'ve) (?:now )?(?:completed|finished) (?:the|my) task"
    r"|(?:(?:the|my) )?(?:task|mission) (?:is |has been )?(?:now )?(?:done|completed?|finished|accomplished))"
    r"|(?:(?:タスク|任務)[はをが]?)?(?:完了|終了)(?:です|する|します|しました)?|終わり(?:です|ます|ました)"
    r"|(?:任[务務])?(?:已[经經]?)?(?:完成|[结結]束)了?(?:任[务務]了?)?"
)
_SAYS_DONE = (
    r"(?<!ly )(?<!be )(?<!well )(?<!am )\b(?:(?:say|declare|report|call|signal|write|output) )?['\"]?done"
    r"|\b(?:finish|end) (?:the |my )?(?:task|episode)|\bfinish(?:ed)?"
)
_LOOKS_AROUND = (
    r"\b(?:(?:take a |have a )?look ?(?:all )?a?round|look in all directions"
    r"|scan (?:the|my) (?:room|area|surroundings))\b"
    r"(?! (?:the (?!room|area|space)|an? |it\b|is\b|was\b|shows|showed|(?!360)\d))(?: ?\(?360 ?(?:degrees|°))?"
    r"|(?:(?:周り|周囲|あたり|辺り)を(?:見回|見渡|見まわ|見)|見回|見渡)(?:す|します|そう|しましょう|る|ます|よう)$"
    r"|(?:[环環][顾顧视視](?:一下)?(?:四周|周[围圍])?|四[处處]看看"
    r"|(?:看看|[观觀]察)(?:一下)?(?:四周|周[围圍])(?:[环環]境)?)(?![了过時时后])"
)
_GOES_TO_PIXEL = (
    r"(?:\b(?:go ?to|(?:go|walk|move|head|fly|navigate|proceed|drive|approach|click)(?: [a-z]{1,12}){0,8}?) ?\(?"
    r"|(?:走|移[动動]|前[进進])[到向至]|前往|去|[向朝往](?=pixel<[^>]*>(?:走|移|前))"
    rf"|(?=pixel<[^>]*> ?(?:へ|に|まで)(?:向かって)?"
    r"(?:行く|行きます|進む|進みます|向かう|向かいます|移動(?:する|します)?)$)"
    r"|^(?=pixel<[^>]*>$))"
    rf"{POINT}(?:[^\x00-\x7f]{{1,12}}$)?"
)
_FORMS: tuple[tuple[Verb, re.Pattern[str]], ...] = (
    ("look around", re.compile(_LOOKS_AROUND)),
    ("pixel", re.compile(_GOES_TO_PIXEL)),
    ("done", re.compile(rf"(?:(?P<state>{_IS_DONE})|{_SAYS_DONE}){_ENDS_CLAUSE}")),
)
_FOLLOWS = re.compile(r"\b(?:and|then|next|after that|afterwards)\b|然后|それから|その後")
# In Habitat and the models that were trained on it, STOP is the word for done.
_HABITAT_STOP = re.compile(r"(?:the next action is )?\[?stop\]?")
_KANA_OR_JAPANESE_WORD = re.compile(r"[\u3040-\u30ff]|転|旋回|[左右]折|待機|直進|歩")


def phrases_in(sentence: Sentence, *, reads_done: bool, stop_is_done: bool) -> Iterator[Phrase]:
    """Yields the sentence's movements, and then its other actions."""
    body = sentence.body
    others = []
    if stop_is_done and sentence.stands_alone and _HABITAT_STOP.fullmatch(body):
        body = "done"
    for verb, form in _FORMS:
        if (verb == "done" and not reads_done) or not (match := form.search(body)):
            continue
        before = body[: match.start()]
        after = body[match.end() :]
        phrase = Phrase(verb, match[0], stance_between(before, after))
        phrase.follows = bool(_FOLLOWS.search(before)) and not match.groupdict().get("state")
        if verb == "pixel":
            phrase.point = point_in(match)
            phrase.text = f"go to {phrase.point.as_text()}"
        # "Kitchen: done" ticks off a list, and a pixel with no verb may be where something was seen.
        is_labelled_otherwise = sentence.label not in ("", "status") and not ACTION_LABEL.search(sentence.label)
        is_bare_pixel = re.fullmatch(POINT, body) and not sentence.stands_alone
        if (verb == "done" and is_labelled_otherwise) or is_bare_pixel:
            phrase.stance = "mention"
        others.append(phrase)
        body = f"{before} {after}"
    movements = _movements(re.sub(POINT, "it", body).strip(), stands_alone=sentence.stands_alone)
    yield from movements
    yield from (replace(phrase, shares_sentence=bool(movements)) for phrase in others)


def _movements(body: str, *, stands_alone: bool) -> list[Phrase]:
    """Reads a sentence's movements in its own language.

    English may quote a sign in another script, so it is tried last on any sentence.
    """
    found: list[Phrase] = []
    if _KANA_OR_JAPANESE_WORD.search(body):
        found += japanese.phrases_in(body, stands_alone=stands_alone)
    elif re.search(r"[\u4e00-\u9fff]", body):
        found += chinese.phrases_in(body, stands_alone=stands_alone)
    return found or list(english.phrases_in(body, stands_alone=stands_alone))
