"""What an exception that nobody expected becomes: a message, with the work left as it was."""

import traceback

from logitlab.app.context import Context
from logitlab.base.errors import InputError
from logitlab.base.messages import say


def explained(context: Context, error: Exception) -> str:
    """The words for any error. Those that are ours to mend also go to the browser's console."""
    if isinstance(error, InputError):
        return str(error)
    context.outbox.orders.faults.append("".join(traceback.format_exception(error)))
    if isinstance(error, MemoryError):
        context.memo.clear()
        return say("This device ran out of memory for that. Your work is kept.")
    return say(
        "Something went wrong in Logit Lab itself ({kind}). Your work is kept.",
        kind=type(error).__name__,
    )
