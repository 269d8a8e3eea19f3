"""Pandoc, from its makers' WebAssembly build, as an independent reference."""

import json
import subprocess

from deno import find_deno_bin

from support.projects import ROOT

_SCRIPT = """
import { readFileSync } from "node:fs";
import { convert } from "pandoc-wasm";
const answers = [];
for (const [options, text, files] of JSON.parse(readFileSync(0, "utf8")))
  answers.push((await convert({ to: "html", wrap: "none", ...options }, text, files)).stdout);
console.log(JSON.stringify(answers));
"""


def pandoc(*conversions):
    """The HTML of each (options, text, files). They share one start, which takes seconds."""
    command = [find_deno_bin(), "eval", _SCRIPT]
    done = subprocess.run(
        command, cwd=ROOT, input=json.dumps(conversions), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
