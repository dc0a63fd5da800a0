"""A table taken apart once, so that changing an option never takes it apart again."""

from __future__ import annotations

from msgspec import Struct

from logitlab.base.work import Work
from logitlab.features.copies import Fingerprints
from logitlab.features.words import Corpus, split_sentences
from logitlab.reading.table import Table


class Parsed(Struct, frozen=True, eq=False):
    table: Table
    corpus: Corpus
    rules: int  # the version of the word rules

    @property
    def fingerprints(self) -> Fingerprints:
        """The same for a row and its copies, in any table and on any computer."""
        return self.corpus.fingerprints

    def by_rules(self, rules: int) -> Work[Parsed]:
        return self if rules == self.rules else (yield from parse(self.table, rules))


def parse(table: Table, rules: int) -> Work[Parsed]:
    return Parsed(table, (yield from split_sentences(table.texts, rules)), rules)
