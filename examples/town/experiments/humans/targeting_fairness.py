"""Writes an experiment that repeats the study "targeting fairness", in the words of its own Qualtrics questionnaire.

    python targeting_fairness.py FOLDER
    simyard town experiment FOLDER/targeting_fairness.yaml --provider embedded

FOLDER holds the study's survey.qsf and response.csv. docs/town/humans.md says where they are from.
"""

import html
import json
import re
import sys
from pathlib import Path

CREDIT = "From the Twin-2K-500 mega-study (TianyiPeng/Twin-2K-500-Mega-Study, Apache-2.0 licence)."


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def experiment_from(questionnaire: Path) -> dict[str, object]:
    elements = json.loads(questionnaire.read_text("utf-8"))["SurveyElements"]
    questions = {item["Payload"]["DataExportTag"]: item["Payload"] for item in elements if item["Element"] == "SQ"}
    broad, female, question = (plain(questions[tag]["QuestionText"]) for tag in ("Q30", "Q29", "fair1"))
    lowest, highest = (plain(questions["fair1"]["Choices"][point]["Display"]) for point in ("1", "9"))
    return {
        "name": "Targeting fairness, against people",
        "residents": 24,
        "assign": {"target": {"broad": broad, "female": female}},
        "surveys": [{"id": "fairness", "question": f"{{target}} {question} ({lowest}; {highest})", "scale": [1, 9]}],
        "humans": [
            {
                "measure": "fairness",
                "file": "response.csv",
                "column": "fair1",
                "conditions": {"column": "target"},
                "credit": CREDIT,
            }
        ],
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    written = folder / "targeting_fairness.yaml"
    written.write_text(json.dumps(experiment_from(folder / "survey.qsf"), indent=2), "utf-8")  # JSON is YAML too
    print(written)
