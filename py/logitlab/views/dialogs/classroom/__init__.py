"""The dialogs for setting, handing in and collecting work."""

from collections.abc import Callable

from logitlab.views.dialogs.classroom import (
    collect,
    editing,
    hand_in,
    pool,
    student,
    submission,
    teach,
)
from logitlab.views.dialogs.qr import qr_dialog
from logitlab.views.screen import Content, Page

DIALOGS: dict[str, Callable[[Page], Content]] = {
    "teach": teach.teach_dialog,
    "assignment task": editing.task_dialog,
    "assignment tools": editing.tools_dialog,
    "assignment private": editing.private_dialog,
    "returning": student.returning_dialog,
    "leaving": student.leaving_dialog,
    "hand-in": hand_in.hand_in_dialog,
    "hand-in link": hand_in.link_dialog,
    "collect": collect.collect_dialog,
    "submission": submission.submission_dialog,
    "pool": pool.pool_dialog,
    "qr": qr_dialog,
}
