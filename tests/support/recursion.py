"""A lab that recurses in each of the ways that use the stack differently."""

# A depth at which a build must refuse each, and which browsers must manage.
FORMS = {"cached": 230, "summed": 250, "mapped": 230, "called": 220, "ordered": 50}

_CODE = """
import functools

def cached(n):
    down = functools.cache(lambda k: k and down(k - 1) + 1)
    return down(n)
def summed(n): return n and sum(summed(k) + 1 for k in [n - 1])
def mapped(n): return n and next(map(mapped, [n - 1])) + 1
class Caller:
    def __call__(self, n): return n and self(n - 1) + 1
called = Caller()
def ordered(n): return n and sorted([n - 1], key=ordered)[0] + 1

@lab
def one(depth: Annotated[int, {control}] = 1, form: Annotated[str, Menu({forms})] = {forms}[0]):
    return {{"a": globals()[form](depth if depth < 9999 else 1)}}
"""


def recursive_lab(control, forms):
    """It doesn't recurse at a depth of 9999, so that a control which ends there passes a build."""
    return _CODE.format(control=control, forms=list(forms))
