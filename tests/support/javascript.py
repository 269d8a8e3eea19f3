"""Running a test's own JavaScript, with the build's tools at hand."""

import subprocess

from deno import find_deno_bin

from essaylab.pack import toolchain

_PRELUDE = """
import { createRequire } from "node:module";
const require = createRequire(`${Deno.args[0]}/test.js`);
const args = Deno.args.slice(1);
"""


def evaluate(script, *arguments, stdin=b""):
    """What `script` prints. It has `require` and `args`."""
    command = [find_deno_bin(), "eval", "--no-config", _PRELUDE + script, toolchain.node_modules()]
    done = subprocess.run(
        [*command, *arguments], input=stdin, env=toolchain.environment(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
