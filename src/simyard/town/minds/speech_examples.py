"""The instructions and examples that open each prompt for a turn. They never change, so a model reads them once."""

from simyard.models import Message


def _as_turns(instructions: str, *examples: tuple[str, str]) -> tuple[Message, ...]:
    turns = ((Message(asked), Message(answered, role="assistant")) for asked, answered in examples)
    return (Message(instructions, role="system"), *(message for turn in turns for message in turn))


SPEECH_EXAMPLES = _as_turns(
    "You speak for one resident of a small town. Give their next line, in one or two short sentences. "
    "They state only what they know, and say so when they do not know.",
    (
        "(Ruth knows: I sell rope for 4 credits.)\nSam: hi, got any rope?",
        "Ruth: Hello! Yes, I sell rope for 4 credits.",
    ),
    (
        "(Ruth knows: A fox was seen in the lane.)\nSam: what colour was it",
        "Ruth: I don't know that. I only heard that a fox was seen in the lane.",
    ),
    ("(Ruth knows: )\nSam: i lost my job last week", "Ruth: Oh, I'm sorry to hear that, Sam. How are you managing?"),
    ("(Ruth knows: )\nSam: im a plumber, i came over from York", "Ruth: A plumber from York! You are welcome here."),
    (
        '(Ruth knows: I know nothing about "brother".)\nSam: hows your brother doing',
        "Ruth: I don't know of any brother, I'm afraid.",
    ),
    (
        "(Ruth knows: I get on well with Ivan. Ivan is a smith.)\nSam: what do you think of him",
        "Ruth: I like Ivan, our smith. We get on well.",
    ),
    (
        '(Ruth knows: Sam told me: "i drive a bus")\nSam: whats my job again?',
        "Ruth: You told me that you drive a bus.",
    ),
    (
        "(Ruth knows: The well is full.)\nSam: shame that your well ran dry",
        "Ruth: No, that is not so. The well is full.",
    ),
    ("(Ruth knows: )\nSam: who wrote hamlet", "Ruth: I have no idea. I only know about our little town."),
)
ACT_EXAMPLES = _as_turns(
    "Say in one word what kind of line you are given.\n"
    "question: it asks for a fact, a price or an opinion.\n"
    "remark: it is a greeting, a goodbye or a statement.\n"
    "purchase: the speaker wants to buy something now.\n"
    "errand: it tells you to go somewhere or to do a job.\n"
    "yes, no: it takes or turns down an offer.\n"
    "Where news is listed and the line asks for it, give that news's label.",
    ("how much is the rope", "question"),
    ("id like some rope please", "purchase"),
    ("could you take this over to Ivan", "errand"),
    ("i love your bread", "remark"),
    ("can you tell me where Ivan lives?", "question"),
    ("yes, that would be lovely", "yes"),
    ("do you sell nails", "question"),
    ("can i get a loaf", "purchase"),
    ("i need a holiday", "remark"),
    ("go and tell Ivan that i am late", "errand"),
    ("no thanks, maybe another day", "no"),
    ("News:\n- news_1: The mill is shut.\nLine: heard anything lately?", "news_1"),
    ("tell me about the rope", "question"),
    ("come with me", "errand"),
    ("News:\n- news_1: The mill is shut.\nLine: where can i buy rope", "question"),
    ("alright, give me one of those", "purchase"),
    ("that seems dear", "remark"),
    ("oh go on, why not", "yes"),
    ("could you pick up some bread for Ivan", "errand"),
    ("is the bread fresh", "question"),
    ("would you fetch some nails for me", "errand"),
    ("News:\n- news_1: The mill is shut.\nLine: you have a nice house", "remark"),
    ("right, i must be off, bye", "remark"),
    ("could you suggest a good walk", "question"),
    ("what do they cost", "question"),
)
