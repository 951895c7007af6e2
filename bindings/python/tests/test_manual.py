"""The manual's examples, and the options that it and the types promise."""

import os
import pydoc
import re
from pathlib import Path

import pytest

import merels
from merels._options import RuleOptions

MANUAL = (Path(__file__).parents[3] / "docs" / "python.md").read_text()


@pytest.mark.skipif("MERELS_DB" not in os.environ, reason="MERELS_DB must name the whole game's database")
def test_the_examples_run_and_print_what_they_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec("\n".join(examples), {})
    printed = capsys.readouterr().out.splitlines()
    promised = re.findall(r"^print\(.*# (.*)$", "\n".join(examples), re.MULTILINE)
    assert promised
    assert set(promised) <= set(printed)


def test_the_types_name_every_rule_option():
    options = {name for name, member in vars(merels.Rules).items() if isinstance(member, property)}
    assert options == set(RuleOptions.__annotations__), "mend RuleOptions in _options.py"


def test_the_reference_is_readable():
    assert max(map(len, pydoc.plain(pydoc.render_doc(merels.Database)).splitlines())) < 230
