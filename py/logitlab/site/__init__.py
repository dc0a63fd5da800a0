"""Build the static site and serve it. Nothing here is sent to the browser."""

from logitlab.site.build import build_site
from logitlab.site.errors import SiteError
from logitlab.site.server import serve

__all__ = ["SiteError", "build_site", "serve"]
