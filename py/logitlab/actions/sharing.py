"""Taking the experiment away."""

from msgspec.structs import replace

from logitlab.actions.context import Context, action
from logitlab.experiment import file
from logitlab.experiment.spelling import for_sharing
from logitlab.workspace.state import Workspace


@action
def save_file(context: Context) -> Workspace:
    """Download what the link carries."""
    name = file.file_stem(context.experiment) + file.SUFFIX
    context.download(name, "application/json", file.to_bytes(for_sharing(context.experiment)))
    return context.workspace


@action
def copied(context: Context, value: bool) -> Workspace:
    """The page has tried to copy the link."""
    message = "Copied." if value else "The link is selected. Copy it with Ctrl+C, or hold and Copy."
    return replace(context.workspace, dialog_message=message)


@action
def download_skipped(context: Context, of_test: bool) -> Workspace:
    """Download the list of the lines that were not used."""
    skipped = context.workspace.test_skipped if of_test else context.workspace.source.skipped
    lines = (f"Line {entry.line}: {entry.reason} ({entry.text})\n" for entry in skipped)
    name = "test-lines-not-used.txt" if of_test else "lines-not-used.txt"
    context.download(name, "text/plain", "".join(lines).encode())
    return context.workspace
