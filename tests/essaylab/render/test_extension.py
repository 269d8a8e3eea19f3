"""The extension with no host."""

import subprocess
import sys

import markdown
import pytest

from essaylab.errors import BuildError
from support import projects
from support.pages import WAVE, lab_file

WITHOUT_HOSTS = """
import sys, markdown
sys.modules.update(mkdocs=None, material=None, zensical=None)
print(markdown.markdown(sys.stdin.read(), extensions=["essaylab"]))
"""
TEXT = "Half is `=wave.half:.2f`, $x^2$ [@knuth].\n\n/// figure | wave\n///\n"
WORK = "@book{knuth, author={Knuth, D.}, title={Surreal Numbers}, publisher={A-W}, year=1974}"


def test_it_converts_labs_mathematics_and_citations_with_no_host_importable(tmp_path):
    projects.write(tmp_path, {"labs.py": lab_file(WAVE), "works.bib": WORK})
    command = [sys.executable, "-X", "utf8", "-c", WITHOUT_HOSTS]
    done = subprocess.run(command, cwd=tmp_path, input=TEXT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    for part in (">1.00</span>", "<msup><mi>x</mi>", "A line of slope 2.", "Surreal Numbers"):
        assert part in done.stdout


def test_one_converter_takes_many_texts_and_raises_their_faults(tmp_path):
    md = markdown.Markdown(
        extensions=["essaylab"], extension_configs={"essaylab": {"folder": tmp_path}}
    )
    assert md.convert("It costs $5, or $6.") == "<p>It costs $5, or $6.</p>"
    text = "/// closeup | More\n$$ x \\label{a} $$\n///\n\nSee @eq:a."
    first = md.reset().convert(text)
    assert 'href="#eq-a">Equation\xa01<' in first
    with pytest.raises(BuildError, match="text:3: Nothing is labelled `eq:a`"):
        md.reset().convert("$y$\n\nSee @eq:a.")
    assert md.reset().convert(text) == first
