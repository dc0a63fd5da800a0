"""The example of a page that uses a model: a chat box that warns before an unkind message."""

from logitlab.analysis.scoring.saved_model import model_of
from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, link
from logitlab.reading import read_text


def chat_page(page: bytes, messages: bytes) -> bytes:
    """With the link of a model that is trained on these labelled lines."""
    experiment = edits.from_sentences(finish(read_text(messages.decode())).table)
    fragment = link.to_fragment(model_of(finish(study_experiment(experiment, Memo())))) or ""
    return page.replace(b"MODEL_LINK", fragment.encode())
