"""A seeded table with every kind of column, and some cells missing."""

from random import Random

from logitlab.reading.table import Column, Table

NAMES = ("Size", "mass", "Colour", "Note")


def measured_table(count, labels=("no", "yes"), roles=("number", "number", "category", "carried")):
    draw, rows = Random(count), []
    for row in range(count):
        kind = row % len(labels)
        rows.append(
            (
                "NA" if row % 17 == 1 else f"{draw.gauss(kind - 1, 1):.2f}",
                f"{draw.gauss(50 + 6 * kind, 9):.1f}",
                "" if row % 13 == 2 else draw.choice(["red", "Green", "blue"][: kind + 2]),
                f"mass w{draw.randrange(4 + kind)} v{draw.randrange(9)} u{draw.randrange(9)}",
                labels[kind],
            )
        )
    columns = zip((*NAMES, "label"), (*roles, "label"), zip(*rows, strict=True), strict=True)
    return Table(tuple(Column(*column) for column in columns))
