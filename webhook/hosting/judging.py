"""`kotobako judge`: the games' referee, one line out for each line in."""

import json
import os
import sys
from collections.abc import Iterator, Sequence

import click

from core.games import load_games

# JSON may hold these as they are, but some readers end a line at them.
_ESCAPED_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def run(kind: str, arguments: Sequence[str], *, as_json: bool) -> None:
    judges = {name: judge for family in load_games().families for name, judge in family.judges.items()}
    if kind not in judges:
        raise click.BadParameter(f"{kind!r} is not one of {', '.join(map(repr, judges))}.", param_hint="KIND")
    for line in _lines(kind, arguments):
        facts, sentence, warning = judges[kind](line)
        if warning:
            click.echo(warning, err=True)
        if as_json:
            output = json.dumps(facts, ensure_ascii=False).translate(_ESCAPED_BREAKS)
        else:
            output = "".join(each if each.isprintable() else " " for each in sentence)
        click.echo(output.encode())


def _lines(kind: str, arguments: Sequence[str]) -> Iterator[str]:
    if kind == "guess" and len(arguments) > 1 and "\t" not in arguments[0]:
        arguments = [f"{arguments[0]}\t{answer}" for answer in arguments[1:]]
    for line in map(os.fsencode, arguments) if arguments else sys.stdin.buffer:
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
