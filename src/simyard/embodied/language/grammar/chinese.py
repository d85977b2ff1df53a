"""Finds movements in Chinese.

A verb counts only when all that precedes it in its clause is its direction, its amount or the speaker's own intent.
"""

import re
from collections.abc import Iterator

from simyard.embodied.language.grammar.amounts import amount_at
from simyard.embodied.language.phrase import Direction, Phrase, Stance, Verb

_SIMPLIFIED = str.maketrans(
    "轉進動後頭順時針側邊們將會應該決選擇繼續請讓別沒無彎飛邁視約緩為對於點兩",
    "转进动后头顺时针侧边们将会应该决选择继续请让别没无弯飞迈视约缓为对于点两",
)
# Into the forms that `amount_at` reads. 一点 and 一下 mean "a little".
_RESPELT = (
    (r"一点(?![零一二三四五六七八九\d])[点儿]?|一下|一些|一段距离", ""),
    (r"([一二两三四五六七八九\d])米([一二三四五六七八九])(?![十百厘公])", r"\1米\2十厘米"),
    *((r"厘米|公分|釐米", "cm"), ("毫米", "mm"), ("英尺", "ft"), ("英寸", "inch"), ("弧度", "rad"), ("米|公尺", "m")),
    *((r"(?<=[一二两三四五六七八九十半\d])(?<!下一)(?<!上一)[小大]?步", "歩"), ("圈", "周"), ("两", "二")),
)
_VERBS: list[tuple[str, Verb, Direction | None]] = [
    ("停止|停下来?|等待|静止|(?:保持|原地|站着)不动|[待留停]在原地|保持原位", "hold", None),
    ("转身|[掉调回]头", "turn", "around"),
    ("抬头看?|抬高视[线角]|仰视", "look", "up"),
    ("低头看?|降低视[线角]|俯视", "look", "down"),
    ("前进|前行|直行|直走", "move", "forward"),
    ("后退|退后|倒退", "move", "back"),
    ("上升|升高", "move", "up"),
    ("下降", "move", "down"),
    ("旋转|转[动弯向]?|拐弯?", "turn", None),
    ("看(?![到见起])|望", "look", None),
    ("[平横]移|移动?|行[走进]|走(?![廊道])|退|飞行?|迈出?|跨", "move", None),
]
_VERB = re.compile("|".join(f"({pattern})" for pattern, _, _ in _VERBS))
_DIRECTIONS: dict[str, Direction] = {
    **{"逆时针": "left", "顺时针": "right", "左": "left", "右": "right"},
    **{"前": "forward", "后": "back", "上": "up", "下": "down"},
}
_DIRECTION = re.compile(f"(?:{'|'.join(_DIRECTIONS)})(?!一步)")
_FILLER = re.compile(r"[ 向往朝正斜方边面侧(]|手边|大?约|大概|稍微?|缓慢地?|慢慢地?|继续|再|原地|degrees?")
_OWN = (
    r"我们?|现在|接下来|下一步|首先|先|所以|因此|那么|将|会|需?要|应该?|决定|打算|选择|想|可以|请|继续|就|还是|立即|让|的"
    r"|动作|行动|是|最好|必须|小心地?|沿着?[^向往朝]{1,8}|[向朝往][^左右前后上下不]{1,8}| "
)
INTENT = re.compile(f"(?:{_OWN}){{0,12}}")
_NEGATION = re.compile(r"不|别|勿|无法|没|避免|禁止")
_SUPPOSITION = re.compile(r"如果|假如|要是|若|是否|能否")
_DESCRIBING = re.compile(r"[了过的会就是时有着]|可能|将会|可以|不")
_JOINT = re.compile(r"((?<!\d),|,(?!\d)|[;、]|然后|接着|随后|并且?|或者?|(?<=[m度歩转])(?:[之以]?后(?![退方])|再))")


def phrases_in(sentence: str, *, stands_alone: bool) -> Iterator[Phrase]:
    """Finds the movements in a Chinese sentence.

    `stands_alone` says that the sentence is the whole answer, so that 向前1米 in it is an order.
    """
    sentence = sentence.translate(_SIMPLIFIED)
    for pattern, replacement in _RESPELT:
        sentence = re.sub(pattern, replacement, sentence)
    pieces = ["", *_JOINT.split(sentence)]
    supposing = sentence.endswith(("?", "吗", "呢"))
    previous: Phrase | None = None
    joints = ""
    for joint, clause in zip(pieces[::2], pieces[1::2], strict=True):
        joints += joint
        supposing = (supposing and not re.match("所以|因此|但", clause)) or bool(_SUPPOSITION.search(clause))
        if not (phrase := _phrase(clause.strip(' "'), may_lack_verb=stands_alone and len(pieces) == 2)):
            continue
        if supposing:
            phrase.stance = "mention"
        if previous and "或" in joints:
            previous.doubt = phrase.doubt = "it offers a choice"
        phrase.in_sequence = phrase.follows = previous is not None or bool(re.search("后|接着", joints))
        phrase.comes_first = "先" in clause
        phrase.replaces = bool(re.search("改为|还是", clause)) and phrase.stance == "order"
        previous, joints = phrase, ""
        yield phrase


def _phrase(clause: str, *, may_lack_verb: bool) -> Phrase | None:
    mention = None
    for match in list(_VERB.finditer(clause, 0, 200))[:8]:
        _, verb, implied = _VERBS[(match.lastindex or 1) - 1]
        phrase = Phrase(verb, directions=[implied] if implied else [])
        start = next(
            at for at in range(match.start() + 1) if _arguments_end(clause[: match.start()], at) == match.start()
        )
        _arguments_end(clause[: match.start()], start, phrase)
        end = _arguments_end(clause, match.end(), phrase) if verb != "hold" else match.end()
        if verb != "hold" and not (phrase.directions or phrase.amounts):
            if verb == "look":
                continue
            phrase.doubt = "it gives no direction or amount"
        if any(amount.unit == "bare" for amount in phrase.amounts) and clause[end:]:
            phrase.doubt = "its unit is unknown"
        phrase.text = clause[start:end].strip()
        phrase.stance = _stance(clause[:start], clause[end:])
        if phrase.stance != "mention":
            return phrase
        mention = phrase
    bare = Phrase("move", clause, has_verb=False)
    if may_lack_verb and _arguments_end(clause, 0, bare) == len(clause) and bare.amounts:
        bare.verb = "turn" if bare.amounts[0].unit == "deg" else "move"
        # 前方2米 says where something is.
        return bare if bare.amounts[0].unit != "bare" and not re.match(".[方边面侧]", clause) else None
    return mention


def _stance(lead: str, tail: str) -> Stance:
    lead = re.sub(r"^(?:为了.*|.*(?:所以|因此|但是?))(?=我)|^但是?|改为", "", lead)
    if _NEGATION.search(lead):
        return "refusal"
    return "order" if INTENT.fullmatch(lead) and not _DESCRIBING.match(tail) else "mention"


def _arguments_end(text: str, position: int, phrase: Phrase | None = None) -> int:
    """Finds where the run of directions and amounts that starts here ends. They are added to `phrase`."""
    phrase = phrase or Phrase("move")
    while position < len(text):
        if direction := _DIRECTION.match(text, position):
            phrase.directions.append(_DIRECTIONS[direction[0]])
            position = direction.end()
        elif found := amount_at(text, position):
            phrase.amounts.append(found[0])
            position = found[1] + (2 if text.startswith("左右", found[1]) else 0)  # "or so"
        elif filler := _FILLER.match(text, position):
            position = filler.end()
        else:
            break
    return position


def with_english_labels(text: str) -> str:
    """Rewrites labels and speech in English. What a sign or another says is left out."""
    text = re.sub(r"(?:上一步|之前|先前|历史|歷史)[^\n:,。]{0,6}:|(?:示例|例如|选项|選項):", "previous:", text)
    text = re.sub(r"(?:下一步|最[终終])?(?:行动|动作|[决決]定|[决決]策|操作|指令|结论):", " action:", text)
    text = re.sub(
        r'(?:^|(?<=[,。\n]))(?:我要?)?(?:对\w{1,10})?[说說喊]:? ?["「]([^"」]{1,2000})["」]', r' say "\1"', text
    )
    return re.sub(r'(?:[写寫][着著有]|[说說]):? ?["「][^"」]{1,2000}["」]', "。", text)
