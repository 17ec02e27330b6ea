"""Every Python block in the docs runs as written. The blocks of one page share a namespace."""

import re
import textwrap

import pytest

from tests.support import ROOT, run_python

BLOCK = re.compile(r"^ *```python\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if "```python" in page.read_text("utf-8")
]


def script_of(text):
    """The page with all but its code blanked, so that a traceback gives the page's line numbers."""
    script = ""
    for block in BLOCK.finditer(text):
        script += "\n" * (text.count("\n", 0, block.start(1)) - script.count("\n")) + textwrap.dedent(block[1])
    return script


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_code_runs(page, tmp_path):
    text = page.read_text("utf-8")
    assert len(BLOCK.findall(text)) == text.count("```python")
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    run_python(script_of(text), tmp_path)


def test_blocks_run_in_order_and_a_fault_is_reported_at_its_line(tmp_path):
    text = "Words.\n```python\nzero = 0\n```\n\n- More words.\n  ```python\n  1 / zero\n  ```\n"
    with pytest.raises(AssertionError, match=r"(?s)line 8.*ZeroDivisionError"):
        run_python(script_of(text), tmp_path)
