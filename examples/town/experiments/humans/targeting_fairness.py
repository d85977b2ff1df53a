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
    plans = {"broad": questions["Q30"], "female": questions["Q29"]}
    # The display logic says which Segment saw which plan. The answers' `target` column has them the other way round.
    segments = {plan["DisplayLogic"]["0"]["0"]["RightOperand"]: name for name, plan in plans.items()}
    question = plain(questions["fair1"]["QuestionText"])
    lowest, highest = (plain(questions["fair1"]["Choices"][point]["Display"]) for point in ("1", "9"))
    return {
        "name": "Targeting fairness, against people",
        "residents": 24,
        "assign": {"target": {name: plain(plan["QuestionText"]) for name, plan in plans.items()}},
        "surveys": [{"id": "fairness", "question": f"{{target}} {question} ({lowest}; {highest})", "scale": [1, 9]}],
        "humans": [
            {
                "measure": "fairness",
                "file": "response.csv",
                "column": "fair1",
                "conditions": {"column": "Segment", "factor": "target", "codes": segments},
                "credit": CREDIT,
            }
        ],
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    written = folder / "targeting_fairness.yaml"
    written.write_text(json.dumps(experiment_from(folder / "survey.qsf"), indent=2), "utf-8")  # JSON is YAML too
    print(written)
