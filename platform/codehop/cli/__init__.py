"""The `codehop` command. `COMMANDS` lists its subcommands, which are in `commands/`."""

import click

from codehop.cli.group import CommandGroup

COMMANDS = {
    "index": "codehop.cli.commands.index",
    "sync": "codehop.cli.commands.sync",
    "ask": "codehop.cli.commands.ask",
    "plan": "codehop.cli.commands.ask",
    "trace": "codehop.cli.commands.trace",
    "symbol": "codehop.cli.commands.symbol",
    "path": "codehop.cli.commands.path",
    "rank": "codehop.cli.commands.rank",
    "impact": "codehop.cli.commands.impact",
    "coverage": "codehop.cli.commands.coverage",
    "dead-code": "codehop.cli.commands.dead_code",
    "cycles": "codehop.cli.commands.cycles",
    "overview": "codehop.cli.commands.overview",
    "search": "codehop.cli.commands.search",
    "embed": "codehop.cli.commands.search",
    "symbols": "codehop.cli.commands.listing",
    "routes": "codehop.cli.commands.listing",
    "cypher": "codehop.cli.commands.cypher",
    "check": "codehop.cli.commands.check",
    "export": "codehop.cli.commands.export",
    "projects": "codehop.cli.commands.projects",
    "remove": "codehop.cli.commands.projects",
    "kept": "codehop.cli.commands.kept",
    "serve": "codehop.cli.commands.serve",
    "token": "codehop.cli.commands.token",
    "browser": "codehop.cli.commands.browser",
    "db": "codehop.cli.commands.db",
    "trust": "codehop.cli.commands.trust",
}


@click.group(
    "codehop",
    cls=CommandGroup,
    modules=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="codehop")
def main() -> None:
    """Keep repositories as one graph in Neo4j, and ask who calls what.

    Start with `codehop index .`, then `codehop trace NAME`.
    """
