"""The READMEs' examples run as shown, and every link between the docs leads somewhere."""

import re
import shlex

import pytest
from click.testing import CliRunner

from tests.support.server import ROOT
from webhook.hosting import main

READMES = [ROOT / "README.md", ROOT / "README.ja.md"]


@pytest.mark.parametrize("readme", READMES, ids=lambda path: path.name)
def test_the_examples_print_what_the_readme_says(readme):
    examples = re.findall(r"^\$ kotobako (.+)\n((?:[^$`].*\n)+)", readme.read_text("utf-8"), re.MULTILINE)
    assert len(examples) == 2
    for arguments, output in examples:
        assert CliRunner().invoke(main, shlex.split(arguments)).output == output


def test_links_and_pictures_exist():
    links = [
        (page, target)
        for page in (*READMES, *ROOT.glob("docs/**/*.md"))
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []
