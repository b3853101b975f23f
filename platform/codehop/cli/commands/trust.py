"""`codehop trust`: let a `.env` file name addresses, programs and folders."""

import json

import click

from codehop.render.text import plain


@click.command()
@click.argument("file", default=".env")
@click.option("--revoke", "revokes", is_flag=True, help="Stop trusting the file.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
def trust(file: str, revokes: bool, as_json: bool) -> None:
    """Trust a .env file as it is now, and show what it sets.

    Only a trusted FILE (by default ./.env) may name an address, a mirror, a model, a program, keys,
    tokens or a folder. Any edit to it ends the trust.
    """
    from codehop.env_file import EnvFile, located, revoke
    from codehop.settings import without_secrets

    path, settings = located(file), {}
    if revokes:
        lines = [f"{path} is no longer trusted." if revoke(path) else f"{path} was not trusted."]
    else:
        read = EnvFile.read(path)
        read.trust()
        settings = without_secrets(read.values)
        lines = [
            f"Trusted {path}, which sets{':' if settings else ' nothing for codehop.'}",
            *(f"  {name}={value}" for name, value in settings.items()),
            "An edit ends the trust, and so does --revoke.",
        ]
    if as_json:
        lines = [json.dumps({"file": str(path), "trusted": not revokes, "settings": settings})]
    click.echo("\n".join(map(plain, lines)))
