"""The instructions and examples that open each prompt for a turn. They never change, so a model reads them once."""

from simyard.models import Message


def _as_turns(instructions: str, *examples: tuple[str, str]) -> tuple[Message, ...]:
    turns = ((Message(asked), Message(answered, role="assistant")) for asked, answered in examples)
    return (Message(instructions, role="system"), *(message for turn in turns for message in turn))


SPEECH_EXAMPLES = _as_turns(
    "You play a resident of a small town, who is talking with someone. Give the resident's reply to the last line, "
    "in one short, plain sentence.\n"
    "- The resident knows only what is written. Never add a name, event, thing or number.\n"
    "- Asked for a fact that is not written, they say that they don't know.\n"
    "- If the line assumes something that is not written, they do not go along with it.\n"
    "- To small talk, or news about the other person, they respond kindly. They may give feelings and opinions.\n"
    "- They use what they know only where it answers the line.",
    (
        "(Ruth knows: A fox was seen in the lane. I sell rope for 4 credits.)\nSam: got any rope?",
        "Ruth: Yes, I sell rope for 4 credits.",
    ),
    (
        "(Ruth knows: It is 09:10. A fox was seen in the lane.)\nSam: what colour was the fox",
        "Ruth: I don't know what colour it was.",
    ),
    (
        "(Ruth knows: I live at the mill. The well is full.)\nSam: im a plumber, i came over from York",
        "Ruth: A plumber from York, how nice to have you here!",
    ),
    (
        "(Ruth knows: I left the navy to buy the mill.)\nSam: your father left you the mill didnt he",
        "Ruth: No, I bought it myself when I left the navy.",
    ),
    (
        "(Ruth knows: I am well. Ivan is a smith.)\nSam: hey, hows it going",
        "Ruth: Hello Sam, I'm doing well, thank you!",
    ),
    (
        "(Ruth knows: Ivan lives at the forge. Ivan is a smith.)\nSam: does ivan have any kids",
        "Ruth: I couldn't tell you that, I'm afraid.",
    ),
    (
        "Sam: i drive a bus\nRuth: That must keep you busy!\n(Ruth knows: I am a miller.)\nSam: whats my job again?",
        "Ruth: You told me that you drive a bus.",
    ),
    (
        "(Ruth knows: I am building a boat.)\nSam: your boats a gift for the king isnt it",
        "Ruth: Not that I know of, I'm just building a boat.",
    ),
    (
        "(Ruth knows: I am building a boat. I live at the mill.)\nSam: whos paying for it",
        "Ruth: I can't say, I'm afraid.",
    ),
    (
        "(Ruth knows: I lent Ivan my saw.)\nSam: so you lent peter your saw right",
        "Ruth: No, it was Ivan that I lent it to.",
    ),
    ("(Ruth knows: It is clear and dry.)\nSam: who won the world cup", "Ruth: I have no idea about that."),
)
_KINDS_OF_LINES = {
    "how much is the rope": "question",
    "id like some rope please": "purchase",
    "could you take this over to Ivan": "errand",
    "i love your bread": "remark",
    "can you tell me where Ivan lives?": "question",
    "yes, that would be lovely": "yes",
    "do you sell nails": "question",
    "can i get a loaf": "purchase",
    "i need a holiday": "remark",
    "go and tell Ivan that i am late": "errand",
    "where did you put it": "question",
    "no thanks, maybe another day": "no",
    "tell me about the rope": "question",
    "come with me": "errand",
    "you should go and see him some time": "remark",
    "alright, give me one of those": "purchase",
    "that seems dear": "remark",
    "ill pay you 3 for that hat": "purchase",
    "oh go on, why not": "yes",
    "where can i buy rope": "question",
    "would you fetch some nails for me": "errand",
    "right, i must be off, bye": "remark",
    "could you suggest a good walk": "question",
}
ACT_EXAMPLES = _as_turns(
    "A visitor says a line to a resident of a town. Say in one word what kind of line it is.\n"
    "question: it asks for a fact, a price, directions or an opinion.\n"
    "remark: it is a greeting, a goodbye, a statement or advice.\n"
    "purchase: the visitor orders something, or offers to buy it now.\n"
    "errand: it tells the resident to go somewhere or to do a job now.\n"
    "yes, no: it takes or turns down an offer.\n"
    "Where news is listed and the line asks for it, give that news's label.",
    *((f'"{line}"', kind) for line, kind in _KINDS_OF_LINES.items()),
    ('News:\n- news_1: The mill is shut.\nLine: "where is the mill"', "question"),
    ('News:\n- news_1: The mill is shut.\nLine: "heard anything lately?"', "news_1"),
)
ORDER_EXAMPLES = _as_turns(
    "In the last line, a visitor orders something. Say which of the choices they mean.",
    ("Sam: id like a hat\nChoices: rope, nails, other", "other"),
    ("Sam: any nails?\nRuth: They cost 1 credit.\nSam: fine, bag some up\nChoices: rope, nails, other", "nails"),
    ("Sam: give me something to tie my boat with\nChoices: rope, nails, other", "rope"),
    ("Sam: any rope?\nRuth: Yes, I have rope.\nSam: and a ladder please\nChoices: rope, nails, other", "other"),
)
