import base64
import json
import random
import zlib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment import edits, file, lessons, link
from logitlab.experiment.document import Private
from logitlab.reading.table import Column, Table

EXAMPLE = lessons.load_lesson("example")
OWN = edits.from_sentences(Table.of(("up we go", "down we come"), ("up", "down")))
ROWS = st.lists(st.tuples(st.text(), st.text(max_size=5)), max_size=12)


def packed(content, version=2):
    return f"v{version}=" + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def tampered(**changes):
    return packed(json.dumps(msgspec.to_builtins(OWN) | changes).encode())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(ROWS, st.floats(0.001, 1000), st.text())
def test_links_and_files_give_back_what_was_put_in(rows, c, to_score):
    sentences = Table.of(tuple(t for t, _ in rows), tuple(label for _, label in rows))
    sentences = sentences.with_ids(random.Random(to_score).sample(range(99), len(rows)))
    experiment = replace(edits.from_sentences(sentences), c=c, to_score=Table.of_lines(to_score))
    assert link.from_link(f"https://x.example/#{link.to_fragment(experiment)}") == experiment
    assert file.from_bytes(file.to_bytes(experiment)) == experiment


def test_a_link_cut_anywhere_is_refused():
    fragment = link.to_fragment(OWN)
    for length in range(1, len(fragment)):
        with pytest.raises(InputError, match="cut short"):
            link.from_link(fragment[:length])


def test_a_damaged_link_never_shows_other_data():
    rng, experiment = random.Random(0), replace(EXAMPLE, c=3.0)
    fragment, refused = link.to_fragment(experiment), 0
    for _ in range(500):
        at = rng.randrange(len(fragment))
        try:
            opened = link.from_link(fragment[:at] + rng.choice("aZ09-_%.") + fragment[at + 1 :])
        except InputError:
            refused += 1
        else:
            assert opened == experiment
    assert refused > 400


@pytest.mark.parametrize("mangle", [lambda f: f + ").", lambda f: f[:30] + "%0A " + f[30:]])
def test_what_mail_programs_add_is_ignored(mangle):
    assert link.from_link(mangle(link.to_fragment(OWN))) == OWN


def test_newer_links_and_files_say_so():
    with pytest.raises(InputError, match="newer version"):
        link.from_link("v4" + link.to_fragment(OWN)[2:])
    with pytest.raises(InputError, match="newer version"):
        file.from_bytes(b'{"logitlab": 4, "experiment": {"something": "new"}}')


def test_a_link_that_inflates_hugely_is_refused():
    with pytest.raises(InputError, match="unpacks to more than 4 MB"):
        link.from_link(packed(b" " * 50_000_000))


@pytest.mark.parametrize(
    "changes",
    [
        {"c": 0},
        {"c": 1e9},
        {"threshold": 1},
        {"training": {"step": 10**9}},
        {"training": {"rate": -1}},
        {"classes": ["up"]},
        {"classes": ["up", "down", "up"]},
        {"table": {"columns": [{"name": "", "role": "text", "cells": ["a"]}], "ids": [1, 2]}},
        {"test": {"columns": [], "id steps": ["a"]}},
        {"pinned": {"weights": {"bias": [1, 2], "words": {}}}},
        {"pinned": {"weights": {"bias": [1], "words": {}, "learned": "AAAA"}}},
        {"words": {"rules": 99}},
        {"words": {"only": ["a", "a"]}},
        {"lesson": "../secret.1"},
        {"start": {"start": {}}},
        {"unheard_of": 1},
    ],
)
def test_out_of_range_settings_are_refused(changes):
    assert link.from_link(tampered()) == OWN
    with pytest.raises(InputError, match="does not accept"):
        link.from_link(tampered(**changes))


@pytest.mark.parametrize("version", [1, 2])
def test_deep_nesting_is_refused(version):
    deep = b'{"start":' * 5_000 + b"{}" + b"}" * 5_000
    with pytest.raises(InputError, match="nested more than"):
        link.from_link(packed(deep, version))
    with pytest.raises(InputError, match="nested more than"):
        file.from_bytes(b'{"logitlab": %d, "experiment": %s}' % (version, deep))


@pytest.mark.parametrize(
    "old", [[], 3, {"sentences": 1}, {"start": [1]}, {"private": {"test": []}}]
)
def test_a_misshapen_format_1_link_is_refused(old):
    with pytest.raises(InputError, match="does not accept"):
        link.from_link(packed(json.dumps(old).encode(), 1))


def test_a_link_ends_in_a_letter_or_digit():
    for seed in range(600):
        experiment = replace(OWN, held_out=replace(OWN.held_out, seed=seed * 997))
        fragment = link.to_fragment(experiment)
        assert fragment[-1].isalnum()
        assert link.from_link(fragment) == experiment


def test_no_link_is_made_that_would_not_open():
    repetitive = Table.of(("la " * 1000,) * 2000, ("a", "b") * 1000)
    assert link.to_fragment(edits.from_sentences(repetitive)) is None
    noise = Table.of(
        tuple(random.Random(n).randbytes(500).hex() for n in range(1000)), ("a",) * 1000
    )
    assert link.to_fragment(edits.from_sentences(noise)) is None


def test_carried_columns_stay_out_of_links():
    table = Table((*OWN.table.columns, Column("Email", "carried", ("a@b.example", "c@d.example"))))
    carrying = replace(OWN, table=table, test=table)
    shared = replace(OWN, test=OWN.table)
    assert link.to_fragment(replace(carrying, start=carrying)) == link.to_fragment(
        replace(shared, start=shared)
    )


def test_private_material_stays_out_of_links():
    assert link.from_link(link.to_fragment(replace(OWN, private=Private(notes="key")))) == OWN


def test_a_cut_file_says_so():
    with pytest.raises(InputError, match="cut short or damaged"):
        file.from_bytes(file.to_bytes(OWN)[:-20])
