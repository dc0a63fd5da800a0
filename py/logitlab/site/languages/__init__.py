"""The gettext catalogues in locales/: making their template, checking and compiling them."""
