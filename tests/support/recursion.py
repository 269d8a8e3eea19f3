"""A lab that recurses in each of the ways that use the stack differently."""

# A depth at which a build must refuse each, and which browsers must manage.
FORMS = {
    "cached": 200,
    "summed": 220,
    "mapped": 200,
    "called": 190,
    "evaluated": 220,
    "ordered": 50,
    "vectorised": 100,
    "printed": 1000,
}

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
def evaluated(n): return n and eval("evaluated(n - 1)") + 1
def ordered(n): return n and sorted([n - 1], key=ordered)[0] + 1
def vectorised(n): return n and np.frompyfunc(vectorised, 1, 1)(n - 1) + 1
def printed(n): return len(repr(functools.reduce(lambda x, _: [x], range(n), 0))) // 2

@lab
def one(depth: Annotated[int, {control}] = 1, form: Annotated[str, Menu({forms})] = {forms}[0]):
    return {{"a": globals()[form](depth if depth < 9999 else 1)}}
"""


def recursive_lab(control, forms):
    return _CODE.format(control=control, forms=list(forms))
