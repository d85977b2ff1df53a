"""Finds movements in Japanese.

A verb counts only when its ending states an intent and its clause has no other subject, and it takes only the
directions and amounts that directly precede it.
"""

import re
from collections.abc import Iterator

from simyard.embodied.language.grammar.amounts import amount_at
from simyard.embodied.language.phrase import Direction, Phrase, Stance, Verb

# A verb class's plain, polite stem, te, volitional and imperative endings, then its negative stem.
_MU = ("む", "み", "んで", "もう", "め", "ま")
_KU = ("く", "き", "いて|って", "こう", "け", "か")
_RU = ("る", "り", "って", "ろう", "れ", "ら")
_TSU = ("つ", "ち", "って", "とう", "て", "た")
_U = ("う", "い", "って", "おう", "え", "わ")
_SU = ("す", "し", "して", "そう", "せ", "さ")
_BU = ("ぶ", "び", "んで", "ぼう", "べ", "ば")
_ICHIDAN = ("る", "", "て", "よう", "ろ", "")
_SURU = ("を?する|", "を?し", "を?して", "を?しよう", "せよ|しろ", "は?し|せ")

_VERBS: list[tuple[str, tuple[str, ...], Verb, Direction | None]] = [
    ("振り返|ふりかえ", _RU, "turn", "around"),
    ("振り向", _KU, "turn", "around"),
    ("uターン|回れ右|反転", _SURU, "turn", "around"),
    ("右折", _SURU, "turn", "right"),
    ("左折", _SURU, "turn", "left"),
    ("見上げ", _ICHIDAN, "look", "up"),
    ("見下ろ|見おろ", _SU, "look", "down"),
    ("(?:視線|カメラ|顔)を.{0,8}?上げ", _ICHIDAN, "look", "up"),
    ("(?:視線|カメラ|顔)を.{0,8}?下げ", _ICHIDAN, "look", "down"),
    ("前進|直進", _SURU, "move", "forward"),
    ("後退|バック", _SURU, "move", "back"),
    ("上昇", _SURU, "move", "up"),
    ("下降|降下", _SURU, "move", "down"),
    ("停止|待機|静止", _SURU, "hold", None),
    ("止ま|とま|留ま|とどま", _RU, "hold", None),
    ("待", _TSU, "hold", None),
    ("回転|旋回|方向転換", _SURU, "turn", None),
    ("(?<!時計)(?<![左右])回|(?<![左右])まわ|曲が|(?<=[左右])回(?!り)", _RU, "turn", None),
    ("向きを変え|向け", _ICHIDAN, "turn", None),
    ("向", _KU, "turn", None),
    ("見", _ICHIDAN, "look", None),
    ("移動", _SURU, "move", None),
    ("進|すす", _MU, "move", None),
    ("歩|行|動|近づ", _KU, "move", None),
    ("下が|さが|上が|戻|寄", _RU, "move", None),
    ("(?<=[へに])向か(?!って)", _U, "move", None),
    ("飛", _BU, "move", None),
]
_DIRECTIONS: list[tuple[str, Direction]] = [
    ("反時計[回周]り|左回り|左(?:側|方向|方|手)?", "left"),
    ("時計[回周]り|右回り|右(?:側|方向|方|手)?", "right"),
    ("前(?:方向|方)?|正面|まっすぐ|真っ直ぐ|真っすぐ", "forward"),
    ("真?後ろ|後方|うしろ", "back"),
    ("上(?:方向|方)?", "up"),
    ("下(?:方向|方)?", "down"),
]
_DIRECTION = re.compile("|".join(f"({pattern})" for pattern, _ in _DIRECTIONS))
_FILLER = re.compile(
    r"[にへ]は|[ 、にへを]|の方向?|約|およそ|ほど|くらい|ぐらい|程度|だけ"
    r"|少し|すこし|ちょっと|やや|ゆっくりと?|さらに|もう|そのまま|向かって|向き"
)
_CLAUSE_END = r"(?=$|[ 、,()」])"
_CLAUSE_BREAK = re.compile(r".*(?:ので|から|ため|けれど|けど|(?<=[すたるい])が|[てでりきし]、)")
_OTHER_SUBJECT = re.compile(
    r"(?<!私)(?<!僕)(?<!次)(?<!今)(?<!今回)(?<!まず)(?<![にへで])(?<!行動)(?<!今度)(?<!自分)[はが]"
)
_SUPPOSITION = re.compile(r"もし|なら|たら|れば|場合")
_AS_IT_IS = re.compile(r"そのまま(?:で|です|でいる|でいます|にする|にします)?$|何もし(?:ない|ません)$")
_ONCE = re.compile(r"もう[一1]度|一度(?=[、止停立])|一旦")


def _conjugated(stem: str, endings: tuple[str, ...]) -> re.Pattern[str]:
    plain, polite, te, volitional, imperative, negative = (f"(?:{ending})" for ending in endings)
    refusal = (
        rf"{negative}(?:ない|ず)|{polite}ません|{plain}(?:な(?![らの])|べきでは|のは(?:やめ|避け)|のではなく|必要はな|こと[はが]でき(?:ない|ません))"
        rf"|{te}は(?:いけ|なら|だめ)"
    )
    intent = (
        rf"{polite}(?:ます|ましょう|たい(?:です|と思います)?|なさい)|{volitional}(?:と思います|と思う)?|{imperative}"
        rf"|{plain}(?:ことに(?:する|します|しました)|べき(?:だ|です)?|必要があ(?:る|ります)|つもり(?:だ|です)?|予定です)?"
        rf"|{te}(?:ください|下さい|み(?:る|ます|よう|ましょう)|い(?:く|きます))"
    )
    chained = rf"{te}(?!い[るたまな]|[もはおあ]|き[たま])(?:から)?|{polite}(?=、|ながら)"
    return re.compile(
        rf"(?:{stem})(?:(?P<refusal>{refusal})|(?P<intent>(?:{intent})[ねよ]?{_CLAUSE_END})|(?P<chained>{chained})|{polite}ました|{plain}(?<=[るむくすうつぶ]))"
    )


_PATTERNS = [_conjugated(stem, endings) for stem, endings, _, _ in _VERBS]


def phrases_in(sentence: str, *, stands_alone: bool) -> Iterator[Phrase]:
    """Finds the movements in a Japanese sentence.

    `stands_alone` says that the sentence is the whole answer, so that a bare amount in it is an order.
    """
    sentence = _ONCE.sub("", sentence).strip("「」 ")
    found: list[tuple[Phrase, bool]] = []
    position, subject_is_other = 0, False
    matches = [(m.start(), number, m) for number, pattern in enumerate(_PATTERNS) for m in pattern.finditer(sentence)]
    for start, number, match in sorted(matches):
        if start < position:
            continue
        _, _, verb, implied = _VERBS[number]
        before = sentence[position:start]
        phrase = Phrase(verb)
        arguments_start = _read_arguments(before, phrase) if verb != "hold" else len(before)
        if match[0].startswith(("視線", "カメラ", "顔")):
            _read_arguments(re.sub(r"^.*?を|[上下]げ.*", "", match[0]), phrase)
        has_arguments = phrase.directions or phrase.amounts
        if match[0].startswith(("下が", "さが", "戻")) and not phrase.directions and not before.endswith(("に", "へ")):
            implied = "back"
        elif match[0].startswith("上が") and not before.endswith("を"):
            implied = "up"
        elif match[0].startswith(("進", "すす")) and not (has_arguments or before.endswith(("に", "へ", "て"))):
            implied = "forward"
        phrase.directions += [implied] if implied else []
        if verb != "hold" and not (phrase.directions or phrase.amounts or phrase.diagonal):
            if verb == "look" or match["chained"]:
                continue
            phrase.doubt = "it gives no direction or amount"
        if before[:arguments_start].endswith(("か", "または", "あるいは")):
            phrase.doubt = "it offers a choice"
        lead = before[:arguments_start]
        own_clause = _CLAUSE_BREAK.sub("", lead)
        subject_is_other = bool(_OTHER_SUBJECT.search(own_clause)) or (subject_is_other and own_clause == lead)
        phrase.text = sentence[position + arguments_start : match.end()].strip("、にへを ")
        phrase.stance = _stance(match, subject_is_other or bool(_SUPPOSITION.search(lead)) or sentence.endswith("?"))
        phrase.in_sequence = bool(found) or "その後" in lead or "それから" in lead
        phrase.follows = phrase.in_sequence
        phrase.comes_first = "まず" in lead or "先に" in lead
        phrase.replaces = "代わりに" in lead or "やっぱり" in lead
        found.append((phrase, bool(match["chained"])))
        position = match.end()
    # In 進んで右に曲がった, the last verb puts the whole chain in the past.
    ends_in_the_past = bool(re.search(r"(?:[っいし]た|んだ)$", sentence)) and "ことに" not in sentence
    for phrase, chained in found:
        if chained and (ends_in_the_past or found[-1][0].stance == "mention"):
            phrase.stance = "mention"
        yield phrase
    if not found and _AS_IT_IS.search(sentence):
        is_not_own = _OTHER_SUBJECT.search(_CLAUSE_BREAK.sub("", sentence))
        yield Phrase("hold", "そのまま", "mention" if is_not_own else "order")
    elif not found and stands_alone:
        phrase = Phrase("move", sentence, has_verb=False)
        if _read_arguments(sentence, phrase) == 0 and phrase.amounts and all(a.unit != "bare" for a in phrase.amounts):
            phrase.verb = "turn" if phrase.amounts[0].unit == "deg" else "move"
            yield phrase


def _stance(match: re.Match[str], is_not_own: bool) -> Stance:
    if match["refusal"]:
        return "refusal"
    return "order" if (match["intent"] is not None or match["chained"]) and not is_not_own else "mention"


def _read_arguments(text: str, phrase: Phrase) -> int:
    """Takes the unbroken run of directions and amounts that ends the text, and returns where that run starts."""
    run = Phrase(phrase.verb)
    start = 0
    position = 0
    while position < len(text):
        # 手前, 目の前 and 机の上 are places, not directions.
        is_place = re.search(r"(?:[手名以午]|(?<!そ)の)$", text[max(position - 2, 0) : position])
        if (direction := _DIRECTION.match(text, position)) and not is_place:
            run.directions.append(_DIRECTIONS[(direction.lastindex or 1) - 1][1])
            position = direction.end()
        elif text.startswith("斜め", position):
            run.diagonal = True
            position += 2
        elif found := amount_at(text, position):
            run.amounts.append(found[0])
            position = found[1]
        elif filler := _FILLER.match(text, position):
            position = filler.end()
        else:
            position += 1
            run = Phrase(phrase.verb)
            start = position
    phrase.directions += run.directions
    phrase.amounts += run.amounts
    phrase.diagonal |= run.diagonal
    return start
