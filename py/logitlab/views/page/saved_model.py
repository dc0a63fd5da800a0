"""What stands above the box on a saved model's page."""

from logitlab.base.messages import say, say_n
from logitlab.experiment.looks import Classes
from logitlab.views.kit.elements import Node, alert, h, hint, listed_nodes, nodes, rich
from logitlab.views.kit.palette import class_name
from logitlab.views.page.reader import encoder_failure
from logitlab.views.screen import Page

_NAMED = 12


def about_the_model(page: Page) -> list[Node]:
    classes = Classes.of(page.experiment)
    names: list[Node] = [class_name(classes, number) for number in classes.listed[:_NAMED]]
    if (more := len(classes) - len(names)) > 0:
        names.append(say_n("{n} more label", "{n} more labels", more))
    failure = encoder_failure(page.error) if page.is_encoder_error else [alert(page.error)]
    return nodes(
        h("h2", say("A saved model")),
        h("p", rich("It chooses between {labels}.", labels=listed_nodes(names))),
        hint(say("It has finished learning, and holds none of the rows that it learned from.")),
        failure if page.error else None,
    )
