"""Taking the model somewhere else: as a file or a link, and into a program."""

import json
from html import escape
from urllib.parse import urlsplit

from logitlab.analysis.scoring.saved_model import model_of
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.experiment import file, link
from logitlab.experiment.rows.rows_to_score import form_fields
from logitlab.views.dialogs.sending import copyable, link_and_file
from logitlab.views.dialogs.share import unreachable
from logitlab.views.kit.controls import dialog
from logitlab.views.kit.elements import Element, Node, h, hint, rich
from logitlab.views.screen import Page
from logitlab.workspace.actions.sharing import SaveModel

_MOST_LINKED_WEIGHTS = link.MAX_LINK_CHARS // 10  # each takes about ten letters

_IN_A_PAGE = """\
<iframe id="model" src="{address}" hidden></iframe>
<script>
  const ask = (sentences) => new Promise((resolve) => {{
    const {{ port1, port2 }} = new MessageChannel();
    port1.onmessage = (event) => resolve(event.data);
    const model = document.getElementById("model").contentWindow;
    model.postMessage({{ sentences }}, "{origin}", [port2]);
  }});
  addEventListener("load", async () => console.log(await ask({rows})));
</script>"""

_IN_PYTHON = """\
import logitlab

model = logitlab.load({name})
print(model.probabilities({rows}))"""


def model_dialog(page: Page) -> list[Node]:
    title = say("Use the model somewhere else")
    if page.chart is None:
        return [dialog(title, h("p", say("There is no model to export yet.")))]
    study = page.chart.study
    fragment = page.memo.keep("model link", (study.experiment,), lambda: _fragment(study))
    address, rows = f"{page.site}#{fragment}" if fragment else "", _example_rows(study)
    how = say("“Open a file” on this page opens it, and so does Python.")
    python = _IN_PYTHON.format(name=_literal(file.model_name(study.experiment)), rows=rows)
    return [
        dialog(
            title,
            h("p", _contents(study)),
            unreachable(page.site) if address else None,
            link_and_file(page, address, say("Link to this model"), how, SaveModel()),
            h("details", h("summary", say("In a web page")), _in_a_page(page, address, rows)),
            h("details", h("summary", say("In Python")), _in_python(python)),
        )
    ]


def _fragment(study: Study) -> str | None:
    is_small = study.classifier.weights.size <= _MOST_LINKED_WEIGHTS
    return link.to_fragment(model_of(study)) if is_small else None


def _contents(study: Study) -> str:
    if study.experiment.table.column("text") and not study.experiment.reads_meaning:
        return say(
            "The model holds its labels and weights, and none of your sentences. It does still "
            "hold their words, names included."
        )
    return say(
        "The model holds its labels and weights, and none of your rows. It does still hold the "
        "names of any columns and categories."
    )


def _in_a_page(page: Page, address: str, rows: str) -> Element:
    if not address:
        said = rich(
            "A model this large needs a short link. Publish its file with {command}.",
            command=h("code.command", "logitlab build --lesson"),
        )
        return hint(said)
    origin = "://".join(urlsplit(page.site)[:2])
    code = _IN_A_PAGE.format(address=escape(address), origin=origin, rows=rows)
    example = h("a", say("See a chat box that uses one."), href="chat.html", target="_blank")
    return h("div.stack", copyable("in-a-page", say("Code"), code), hint(example))


def _in_python(code: str) -> Element:
    installing = rich(
        "First run {command} in a copy of Logit Lab's source, and save the model as a file.",
        command=h("code.command", "pip install ."),
    )
    return h("div.stack", hint(installing), copyable("python", say("Code"), code))


def _example_rows(study: Study) -> str:
    """Made up, so that the code gives none of the user's rows away."""
    fields = form_fields(study.experiment.table)
    row = {name: "0" if column.role == "number" else "" for name, column in fields.items()}
    return _literal([say("Type a sentence") if study.data.is_sentences else row])


def _literal(value: object) -> str:
    """The same in Python and in a script, which a column's name must not be able to end."""
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
