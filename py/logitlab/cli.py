"""The `logitlab` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from logitlab.base.errors import InputError
from logitlab.site import SiteError

_SOURCE = "a data file, a saved experiment or a link"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gives one message on standard error and status 1."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    options = _parser().parse_args(given)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show every sentence
    try:
        options.run(options)
    except (InputError, SiteError) as error:
        print(f"logitlab: {error}", file=sys.stderr)
    except BrokenPipeError:
        return 1
    except OSError as error:
        print(f"logitlab: {error.filename}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logitlab", description="Train a classifier on your own sentences, and see it decide."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve the site and open it (the default)")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the room in")
    serve.add_argument("--port", type=int)
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_serve)

    build = commands.add_parser("build", help="write the whole static site")
    build.add_argument("folder", metavar="DIR", type=Path)
    build.add_argument(
        "--lesson",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="give a saved experiment a short link; may be repeated",
    )
    build.add_argument(
        "--without-meaning", action="store_true", help="leave out the sentence encoder (51 MB)"
    )
    build.set_defaults(run=_build)

    train = commands.add_parser("train", help="the page's training, in a terminal")
    train.add_argument("source", metavar="SOURCE", help=_SOURCE)
    train.add_argument("--score", metavar="FILE", type=Path, help="sentences to score, one a line")
    train.add_argument("--test", metavar="FILE", type=Path, help="labelled data to test on")
    train.add_argument("--save-model", metavar="FILE", type=Path, help="write it without its rows")
    train.add_argument("--json", action="store_true", help="print the result as JSON")
    train.set_defaults(run=_train)

    score = commands.add_parser("score", help="add the model's answers to a file's own rows")
    score.add_argument("source", metavar="SOURCE", help=f"a saved model, {_SOURCE}")
    score.add_argument("file", metavar="FILE", type=Path, help="the rows to score")
    score.add_argument("--out", metavar="OUT", type=Path, required=True, help="a .xlsx or .csv")
    score.add_argument("--file-column", metavar="C", help="FILE's sentences, if named otherwise")
    score.add_argument("--file-sheet", metavar="NAME", help="which sheet of FILE")
    score.add_argument("--file-encoding", metavar="NAME", help="the encoding of FILE")
    score.set_defaults(run=_score)

    figures = commands.add_parser("figures", help="the page's pictures, by matplotlib")
    figures.add_argument("source", metavar="SOURCE", help=_SOURCE)
    figures.add_argument("folder", metavar="DIR", type=Path)
    figures.add_argument("--format", choices=("svg", "pdf", "png"), default="svg")
    figures.set_defaults(run=_figures)

    for reader in (train, score, figures):
        reader.add_argument("--text-column", metavar="C", help="a header name, or a number from 1")
        reader.add_argument("--label-column", metavar="C", help="likewise")
        reader.add_argument(
            "--role",
            metavar="C=ROLE",
            action="append",
            default=[],
            help="text, label, number, category or carried (not used); may be repeated",
        )
        reader.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
        reader.add_argument("--encoding", metavar="NAME", help="such as cp1251, for an old file")
        reader.add_argument(
            "--meaning", action="store_true", help="read sentences by meaning, not by their words"
        )
    return parser


def _serve(options: argparse.Namespace) -> None:
    from logitlab.site import serve

    serve(options.host, options.port, not options.no_browser)


def _build(options: argparse.Namespace) -> None:
    from logitlab.site import build_site
    from logitlab.site.lessons import lesson_name

    build_site(options.folder, options.lesson, meaning=not options.without_meaning)
    print(f"Wrote the site to {options.folder}. Copy that folder to any static host.")
    for lesson in options.lesson:
        print(
            f"{lesson.name} opens at the site's address followed by #lesson={lesson_name(lesson)}"
        )


def _train(options: argparse.Namespace) -> None:
    from logitlab.commands.source import source_from
    from logitlab.commands.train import train

    with _encoder():
        source = source_from(options)
        print(train(source, options.score, options.test, options.json, options.save_model))


def _score(options: argparse.Namespace) -> None:
    from logitlab.commands.score import score
    from logitlab.commands.source import source_from
    from logitlab.reading import Choices

    own = Choices(options.file_column, sheet=options.file_sheet, encoding=options.file_encoding)
    with _encoder():
        print(score(source_from(options), options.file, own, options.out))


def _figures(options: argparse.Namespace) -> None:
    from logitlab.commands.figures import write_figures
    from logitlab.commands.source import source_from

    with _encoder():
        for path in write_figures(source_from(options), options.folder, options.format):
            print(path)


def _encoder() -> AbstractContextManager[None]:
    from logitlab.site.meaning.native import native_encoder

    return native_encoder()
