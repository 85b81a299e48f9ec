import typer

from benchmarks.additions import additions
from benchmarks.credentials import credentials
from benchmarks.locomo import locomo
from benchmarks.meaning import meaning
from benchmarks.memora import memora
from benchmarks.quality import cases, nightly
from benchmarks.years import years

app = typer.Typer(help="Measure what autodream remembers, with any model.", add_completion=False, no_args_is_help=True)
for command in (memora, meaning, cases, additions, nightly, years, locomo, credentials):
    app.command()(command)
app(prog_name="python -m benchmarks")
