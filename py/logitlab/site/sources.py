"""Where the site's own files are, in a checkout and in an installed package."""

from pathlib import Path

from logitlab.site.files import Files, read_folder

PACKAGE = Path(__file__).parents[1]
LOCALES = PACKAGE / "locales"
NATIVE_ONLY = (
    *("site/", "locales/", "commands/", "export/figures/"),
    *("cli.py", "loading.py", "__main__.py"),
)

_INSTALLED_PAGE = PACKAGE / "site" / "page"
PAGE = _INSTALLED_PAGE if _INSTALLED_PAGE.is_dir() else PACKAGE.parents[1]
"""The folder that holds index.html and static/."""


def browser_python() -> Files:
    """The part of this package that runs in the browser, lesson data included."""
    return {
        f"logitlab/{name}": content
        for name, content in read_folder(PACKAGE).items()
        if not name.startswith(NATIVE_ONLY)
    }
