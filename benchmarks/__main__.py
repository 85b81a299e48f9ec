import typer

from benchmarks.credentials import credentials
from benchmarks.locomo import locomo
from benchmarks.quality import cases, nightly

app = typer.Typer(help="Measure what autodream remembers, with any model.", add_completion=False, no_args_is_help=True)
for command in (cases, nightly, locomo, credentials):
    app.command()(command)
app(prog_name="python -m benchmarks")
