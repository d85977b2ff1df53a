"""simyard town interview, and simyard town news: what residents know. Neither changes the town."""

from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show
from simyard.cli.town import options

if TYPE_CHECKING:
    from simyard.town.state.client_schemas import NewsItem


@with_flag_groups
def interview(
    flags: options.MindFlags,
    resident: str,
    question: str,
    database: options.SavedTown = options.DEFAULT_DATABASE,
    as_json: AsJson = False,
) -> None:
    """Ask a resident a question, and see whether any memory supports the answer."""
    with plain_errors(as_json), prints_to_stderr():
        config = flags.config()
        with options.read_town(database, config) as town:
            result = town.interview(resident, question)
            options.warn_of_fallbacks(town)
    flag = [] if result["supported"] else [f"UNSUPPORTED: no memory has {', '.join(result['unsupported_words'])}"]
    evidence = [f"  [{memory['id']}] {memory['text']}" for memory in result["memories"] if memory["supports"]]
    show(result, [result["answer"], *flag, f"Answered by {result['by']}.", *evidence], as_json)


def news(
    fact: Annotated[str | None, typer.Argument(help="A fact's id. With none, all facts are listed.")] = None,
    database: options.SavedTown = options.DEFAULT_DATABASE,
    as_json: AsJson = False,
) -> None:
    """Show who knows a fact, and through whom."""
    with plain_errors(as_json), options.read_town(database) as town:
        from simyard.town import views

        if fact is None:
            rows = views.news(town.world)
            lines = [f"{row['id']}: {row['text']} ({_counts(row)})" for row in rows]
            return show({"news": rows}, lines, as_json)
        result = views.spread(town.world, fact)
    lines = [
        f"{knower['when']}  {' > '.join([*knower['through'], knower['id']])} ({knower['how']}, {knower.get('stance')})"
        for knower in sorted(result["knowers"] + result["sceptics"], key=lambda knower: knower["memory"])
    ]
    return show(result, [result["text"], *lines], as_json)


def _counts(row: "NewsItem") -> str:
    counts = {"known": row["known_by"], "doubted": row["doubted_by"], "denied": row["denied_by"]}
    return ", ".join(f"{verb} by {count}" for verb, count in counts.items() if count or verb == "known")
