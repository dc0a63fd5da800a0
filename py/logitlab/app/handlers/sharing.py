"""Taking the experiment away."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.messages import say
from logitlab.experiment import file
from logitlab.experiment.spelling import for_sharing
from logitlab.workspace.actions.sharing import Copied, DownloadSkipped, SaveFile
from logitlab.workspace.state import Workspace


@handles
def save_file(context: Context, _: SaveFile) -> Workspace:
    name = file.file_stem(context.experiment) + file.SUFFIX
    context.download(name, "application/json", file.to_bytes(for_sharing(context.experiment)))
    return context.workspace


@handles
def copied(context: Context, action: Copied) -> Workspace:
    message = say("Copied.")
    if not action.value:
        message = say("The link is selected. Copy it with Ctrl+C, or hold and Copy.")
    return replace(context.workspace, dialog_message=message)


@handles
def download_skipped(context: Context, action: DownloadSkipped) -> Workspace:
    skipped = context.workspace.test_skipped if action.of_test else context.workspace.source.skipped
    lines = (
        say("Line {line}: {reason} ({text})", line=e.line, reason=e.reason, text=e.text) + "\n"
        for e in skipped
    )
    name = "test-lines-not-used.txt" if action.of_test else "lines-not-used.txt"
    context.download(name, "text/plain", "".join(lines).encode())
    return context.workspace
