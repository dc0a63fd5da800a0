"""Fetch the encoder behind Meaning, convert it, and pack it for the site."""

from logitlab.site.meaning.preparing import encoder_folder, meaning_files

__all__ = ["encoder_folder", "meaning_files"]
