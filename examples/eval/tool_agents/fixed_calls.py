"""What the two stand-ins do in place of thinking: the calls that solve the three tasks of tools.yaml, and no others."""

CALLS = [
    ("twin_move", {"move": "turn left 135 degrees"}),
    ("robot_instruct", {"instruction": "turn on the stove"}),
    ("town_give_errand", {"steps": ["visit place=waterfront"]}),
    ("town_wait", {"minutes": 60}),
]


def calls_among(tools: list[str]) -> list[tuple[str, dict]]:
    return [(name, arguments) for name, arguments in CALLS if name in tools]
