"""Pyodide's WebAssembly as the site ships it, with its indirect calls rerouted."""

import json
import shutil

import pytest

from essaylab.errors import SetupError
from essaylab.pack import toolchain
from support.javascript import evaluate

# The size and the number of indirect calls of each function.
SURVEY = """
const { BinaryReader, BinaryReaderState: State, OperatorCode: Op } = require("wasmparser");
const bytes = new Uint8Array(require("node:fs").readFileSync(0));
const [reader, found] = [new BinaryReader(), []];
reader.setData(bytes.buffer, 0, bytes.length);
for (let start; reader.read(); ) {
  if (reader.state === State.BEGIN_FUNCTION_BODY) found.push([0, 0]), (start = reader.position);
  if (reader.state === State.END_FUNCTION_BODY) found.at(-1)[0] = reader.position - start;
  if (reader.state === State.CODE_OPERATOR) found.at(-1)[1] += reader.result.code === Op.call_indirect;
}
console.log(JSON.stringify(found));
"""
# Slots, callbacks from C, exceptions that cross them, and recursion through C.
PROGRAM = """
import decimal, functools, hashlib, json, random, re, zlib
rng = random.Random(0)
rows = sorted(({"k": rng.random(), "n": rng.getrandbits(90)} for _ in range(500)), key=repr)
def depth(n): return n and 1 + functools.partial(depth, n - 1)()
try: sorted([1, 0], key=lambda x: 1 / x)
except ZeroDivisionError as error: rows.append(str(error))
rows += [depth(100), str(decimal.Decimal(2).sqrt()), re.sub("a+", lambda m: m[0].upper(), "baab")]
hashlib.sha256(zlib.compress(json.dumps(rows).encode())).hexdigest()
"""
RUN = """
const [home, program] = args;
const { loadPyodide } = await import(require("node:url").pathToFileURL(`${home}/pyodide.mjs`));
console.log((await loadPyodide({ indexURL: home })).runPython(program));
"""


@pytest.fixture(scope="module")
def stock():
    return (toolchain.node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()


@pytest.fixture(scope="module")
def rewritten(stock):
    return toolchain.tool("relay", stdin=stock)


def test_only_relays_too_long_to_inline_make_indirect_calls(stock, rewritten):
    before, after = (json.loads(evaluate(SURVEY, stdin=wasm)) for wasm in (stock, rewritten))
    own, relays = after[: len(before)], after[len(before) :]
    assert sum(calls for _, calls in before) > 1000
    assert sum(calls for _, calls in own) == 0
    assert 0 < len(relays) < 100
    assert all(size > 500 and calls == 1 for size, calls in relays)


@pytest.mark.full
def test_python_runs_as_it_does_on_stock_pyodide(rewritten, tmp_path):
    home = toolchain.node_modules() / "pyodide"
    copy = shutil.copytree(home, tmp_path / "node_modules/pyodide")
    shutil.copytree(home.with_name("ws"), copy.with_name("ws"))
    (copy / "pyodide.asm.wasm").write_bytes(rewritten)
    expected = evaluate(RUN, home, PROGRAM)
    assert len(expected.strip()) == 64
    assert evaluate(RUN, copy, PROGRAM) == expected


def test_a_module_that_is_cut_short_stops_the_build(stock):
    with pytest.raises(SetupError, match="relay step failed"):
        toolchain.tool("relay", stdin=stock[: len(stock) // 2])
