"""Trying a folder's labs in one Python, as a page has them: none may change what another shows."""

import threading
from collections.abc import Iterator, Sequence

from essaylab.project import advice, compare
from essaylab.project.copies import Copy, Reply, Runners
from essaylab.project.trial import ask
from essaylab.project.verdict import Verdict

_WHERE = ", beside the other labs of its folder"


def take_turns(
    group: Sequence[Verdict], runners: Runners, stop: threading.Event
) -> Iterator[tuple[Verdict, str]]:
    """Each lab whose defaults depend on which labs ran before it, and a message about that."""
    forward, backward = (_round(order, runners, stop) for order in (group, group[::-1]))
    for verdict in forward.keys() & backward.keys():
        replies = forward[verdict], backward[verdict]
        if faults := [reply["error"] for reply in replies if "error" in reply]:
            yield verdict, verdict.lab.source.explain(faults[0], _WHERE)
            continue
        digests = (compare.read(reply["audit"], reply["blob"]) for reply in replies)
        if change := next(compare.changes(*digests), None):
            sentence = change.sentence("in one order", "in another")
            yield verdict, verdict.lab.source.say(sentence, advice.IMPURE, _WHERE)


def _round(
    order: Sequence[Verdict], runners: Runners, stop: threading.Event
) -> dict[Verdict, Reply]:
    """Each lab's reply at its defaults. It then runs at a corner, to leave behind what it may."""
    first, *others = (each.lab.source for each in order)
    copy = Copy(first, runners, quiet=True, beside=others)
    replies: dict[Verdict, Reply] = {}
    for verdict in order:
        firm = [case for batch in verdict.batches for case in batch if not case["tentative"]]
        for state in [{}] if verdict.lab.long else [{}, firm[-1]["state"]]:
            request = {"lab": verdict.lab.name, "state": state, "wants": verdict.wants}
            replies.setdefault(verdict, reply := ask(copy.in_pyodide, request, stop))
            if reply.get("stalled"):
                return replies
    return replies
