"""The essay's claims, in the states that its action links lead to."""

import random
import re

import pytest

from support.labs import ROOT, load_lab

TEXT = (ROOT / "docs/median/index.md").read_text("utf-8")
STORY = re.search(r"^//// story.*?^////$", TEXT, re.DOTALL | re.MULTILINE)[0]


def named(kind, lab, text):
    return re.findall(rf"\({kind}:{lab}\.(\w+)\)", text)


@pytest.mark.parametrize("name", ["frontier", "draws"])
def test_claims_hold_after_links_in_any_order(name):
    lab, state = load_lab("median", name), {}
    links, claims = (named(kind, name, TEXT) for kind in ("action", "claim"))
    assert links
    assert claims
    for link in links + random.Random(0).choices(links, k=8):
        state |= lab.actions[link].function()
        results = lab.run(**state)
        assert all(results[claim] for claim in claims), state


def test_no_link_or_step_can_strike_out_a_claim_about_the_opening_draw():
    """The build checks a step's claims in its own state, and only the last step has links."""
    steps, _, last = STORY.rpartition("/// step")
    elsewhere = TEXT.replace(STORY, "")
    assert not named("action", "votes", steps + elsewhere)
    assert not named("claim", "votes", last + elsewhere)
