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


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_their_anchors_and_pictures_exist():
    links = [
        (page, page.parent / target if target else page, anchor)
        for page in (*READMES, *ROOT.glob("docs/**/*.md"))
        for target, anchor in re.findall(
            r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")
        )
    ]
    assert any(anchor for *_, anchor in links)
    assert [(page.name, target.name) for page, target, _ in links if not target.exists()] == []
    assert [
        (page.name, anchor) for page, target, anchor in links if anchor and anchor not in anchors_in(target)
    ] == []
