"""The `kotobako` command.

Each command imports what it needs when it runs: this process lives on as gunicorn's master,
and whatever it imports counts against the server's memory for good.
"""

import sys
from pathlib import Path

import click

from webhook.settings import load_settings


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kotobako")
@click.pass_context
def main(context: click.Context) -> None:
    """Word Basket and Bob Jiten in a LINE group.

    With no command, runs the bot, or without LINE credentials, a playground in the browser.
    Settings come from the environment and from .env in the current folder.
    """
    if context.invoked_subcommand is None:
        from webhook.hosting import launch

        launch.bot_or_playground(load_settings())


@main.command()
def serve() -> None:
    """Run the production server."""
    from webhook.hosting import launch

    launch.bot(load_settings(), production=True)


@main.command()
def tunnel() -> None:
    """Run the bot at home: open a Cloudflare tunnel to it, and point the LINE channel there."""
    from webhook.hosting import launch

    launch.tunnel(load_settings())


@main.command()
def doctor() -> None:
    """Check the settings, Redis and the LINE channel."""
    from webhook.hosting import checks, report

    sys.exit(report.show(checks.check_everything()))


@main.command()
@click.argument("url")
def setup(url: str) -> None:
    """Point the LINE channel's webhook at URL, test it, and install the 1:1 chat's menu."""
    from webhook.hosting import report, webhook_url

    settings = load_settings()
    settings.require_credentials()
    sys.exit(report.show(webhook_url.set_up(settings, url)))


@main.command()
@click.argument("kind")
@click.argument("texts", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")
def judge(kind: str, texts: tuple[str, ...], as_json: bool) -> None:
    """Ask the referee about TEXTS, or about each line of standard input.

    \b
    word   Would Word Basket take it without a vote?
    clue   Does a Bob Jiten clue hold a loanword?
    tony   Does it hold a particle?
    guess  Is the answer right? Give the topic, a tab and the answer,
           or the topic and the answers as separate arguments.
    bob    Which three topics would Bob guess from this description?
    """
    from webhook.hosting import judging

    judging.run(kind, texts, as_json=as_json)


@main.group()
def topics() -> None:
    """Work with a host's own Bob Jiten topics."""


@topics.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--list", "listing", is_flag=True, help="Also print each topic as it was read.")
def check(paths: tuple[Path, ...], listing: bool) -> None:
    """Count the topics in a pack or a folder of packs, and name each problem."""
    from webhook.hosting import pack_check

    sys.exit(pack_check.run(paths, listing=listing))
