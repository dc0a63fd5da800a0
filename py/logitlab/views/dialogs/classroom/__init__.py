"""The dialogs for setting, handing in and collecting work."""

from collections.abc import Callable
from functools import partial

from logitlab.base.first_use import on_first_use
from logitlab.views.dialogs.qr import qr_dialog
from logitlab.views.screen import Content, Page

_view = partial(on_first_use, __name__)

DIALOGS: dict[str, Callable[[Page], Content]] = {
    "teach": _view("teach.teach_dialog"),
    "assignment task": _view("editing.task_dialog"),
    "assignment tools": _view("offering.tools_dialog"),
    "assignment private": _view("editing.private_dialog"),
    "password": _view("password.password_dialog"),
    "unlock": _view("password.unlock_dialog"),
    "phrase": _view("password.phrase_dialog"),
    "name": _view("student.name_dialog"),
    "other pin": _view("student.other_pin_dialog"),
    "returning": _view("student.returning_dialog"),
    "leaving": _view("student.leaving_dialog"),
    "hand-in": _view("hand_in.hand_in_dialog"),
    "hand-in link": _view("hand_in.link_dialog"),
    "collect": _view("collect.collect_dialog"),
    "submission": _view("submission.submission_dialog"),
    "pool": _view("pool.pool_dialog"),
    "qr": qr_dialog,
}
