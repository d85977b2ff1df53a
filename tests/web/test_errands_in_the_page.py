import pytest
from playwright.sync_api import expect
from support.fitting_answers import answering

PHONE = (375, 667)


def _press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def _assign(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_label("Message", exact=True).press("Control+Enter")
    return page.get_by_role("article", name=f"Task: {text}")


def test_on_a_phone_a_refused_errand_keeps_its_text_and_can_be_built(serve, visit):
    page = visit(serve(), size=PHONE, expected=("409",))
    card = _assign(page, "grab me a coffee")
    expect(card).to_contain_text('"grab" stopped me')
    expect(page.get_by_label("Message", exact=True)).to_have_value("grab me a coffee")
    _press(card, "Dismiss")
    expect(card).to_be_hidden()

    _press(page, "Build errand")
    builder = page.get_by_role("dialog", name="Errand builder")
    builder.get_by_label("Kind of step").select_option("ask")
    builder.get_by_label("Who should I ask?").select_option(label="me")
    builder.get_by_label("What should I ask?").fill("<b>Any news?</b>")
    _press(builder, "Add a step")
    builder.get_by_label("What should I bring?").select_option(label="coffee")
    builder.get_by_label("Who is it for?").select_option(label="me")
    _press(builder, "Give the errand")
    expect(builder.get_by_role("alert")).to_contain_text("Only a resident can be asked")
    builder.get_by_label("Who should I ask?").select_option(label="Samir")
    expect(builder.get_by_role("button", name="Give the errand")).to_be_in_viewport(ratio=1)
    _press(builder, "Give the errand")
    card = page.get_by_role("article", name='Task: Ask Samir "<b>Any news?</b>", then bring coffee to Alex')
    expect(card).to_contain_text("Maya handed coffee to Alex.")


@pytest.mark.slow
def test_a_models_reading_asks_back_and_is_shown_before_it_starts(serve, visit, server):
    server.answers = answering(
        errand={"steps": [{"kind": "deliver", "item": "coffee", "person": "none"}, {"kind": "go_home"}]}
    )
    api = serve("--provider", "ollama", "--model", "m", "--base-url", server.url)
    page = visit(api, size=PHONE)
    card = _assign(page, "drop off a coffee and knock off")
    card.get_by_label("Who is it for?").fill("elena")
    _press(card, "Answer")
    for step in ("Bring coffee to Elena", "Go home"):
        expect(card.get_by_text(step)).to_be_in_viewport()
    assert [errand["status"] for errand in api.get("/state").json()["state"]["errands"].values()] == ["proposed"]
    _press(card, "Accept")
    expect(card).to_contain_text("Maya went home to Willow House.")
    expect(page.get_by_role("button", name="Yes please.", include_hidden=True)).to_have_count(0)
