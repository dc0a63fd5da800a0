"""`npm run messages`, and the two steps of `npm run lint` that check messages."""

import argparse
import sys
from collections.abc import Iterator

from logitlab.site.errors import SiteError
from logitlab.site.languages import checks
from logitlab.site.languages.compiling import shipped_codes
from logitlab.site.languages.template import (
    TEMPLATE,
    as_po,
    locale_of,
    make_template,
    new_catalogue,
    read_catalogue,
    source_calls,
)
from logitlab.site.sources import LOCALES


def update(codes: list[str]) -> Iterator[str]:
    """Rewrite the template, and bring the named .po files, or all, into line with it."""
    template = make_template()
    LOCALES.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(as_po(template))
    for code in codes or shipped_codes():
        path, locale = LOCALES / f"{code}.po", locale_of(code)
        heading = f"# Logit Lab in {locale.english_name}."
        catalogue = read_catalogue(path) if path.exists() else new_catalogue(locale, heading)
        catalogue.update(template)
        path.write_bytes(as_po(catalogue))
    yield from ()


def check_calls(_: list[str]) -> Iterator[str]:
    return checks.call_faults(source_calls())


def check_catalogues(codes: list[str]) -> Iterator[str]:
    template = make_template()
    if not codes and not (TEMPLATE.exists() and TEMPLATE.read_bytes() == as_po(template)):
        yield f"{TEMPLATE.name} is stale: run `npm run messages`"
    for code in codes or shipped_codes():
        catalogue = read_catalogue(LOCALES / f"{code}.po")
        for fault in (*checks.unusable(catalogue), *checks.unfinished(catalogue, template)):
            yield f"{code}.po: {fault}"


def main() -> str | None:
    """What is wrong, if anything is."""
    jobs = {"update": update, "check-calls": check_calls, "check-catalogues": check_catalogues}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("codes", nargs="*", metavar="LANGUAGE")
    options = parser.parse_args()
    try:
        return "\n".join(jobs[options.job](options.codes)) or None
    except (SiteError, OSError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main())
