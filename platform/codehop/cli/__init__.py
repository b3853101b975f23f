"""The `codehop` command: each subcommand is one call to the façade, plus rendering."""

import click

from codehop.cli.group import CommandGroup

COMMANDS = {
    "index": "codehop.cli.index",
    "sync": "codehop.cli.sync",
    "ask": "codehop.cli.ask",
    "plan": "codehop.cli.ask",
    "trace": "codehop.cli.trace",
    "symbol": "codehop.cli.symbol",
    "path": "codehop.cli.path",
    "rank": "codehop.cli.rank",
    "impact": "codehop.cli.impact",
    "dead-code": "codehop.cli.dead_code",
    "cycles": "codehop.cli.cycles",
    "overview": "codehop.cli.overview",
    "search": "codehop.cli.search",
    "embed": "codehop.cli.search",
    "symbols": "codehop.cli.listing",
    "routes": "codehop.cli.listing",
    "cypher": "codehop.cli.cypher",
    "export": "codehop.cli.export",
    "projects": "codehop.cli.projects",
    "remove": "codehop.cli.projects",
    "kept": "codehop.cli.kept",
    "serve": "codehop.cli.serve",
    "browser": "codehop.cli.browser",
    "db": "codehop.cli.db",
    "trust": "codehop.cli.trust",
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
