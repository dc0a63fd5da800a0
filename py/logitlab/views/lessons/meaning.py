"""Words it never saw."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.experiment.lessons import quoted_in
from logitlab.features.meaning.encoders import WIDTH
from logitlab.views.lessons.telling import Prose, made_up


def prose(lesson: Experiment) -> Prose:
    care, technology = lesson.classes
    men, women = quoted_in("meaning")
    return Prose(
        text=[
            say(
                "This model sorts jobs. Every word under “Try a sentence” is new to it, so by "
                "counting words it cannot sort those three."
            ),
            say(
                "“Meaning” reads another way. A ready-made network turns each sentence into "
                "{count} numbers, and sentences that mean much the same get much the same "
                "numbers. Our classifier then learns a weight for each number.",
                count=WIDTH,
            ),
            say(
                "The network did its learning before you came, from millions of texts that "
                "people wrote, mostly on the internet, and from their translations into dozens of "
                "languages."
            ),
            made_up(),
        ],
        try_this=[
            say(
                "Choose “Meaning”, above the picture. All three are sorted rightly, though the "
                "last is in another language. Now try a job of your own, in any language you know."
            )
        ],
        question=say(
            "None of our sentences mentions men or women. With “Meaning”, score “{men}” and "
            "“{women}”. Why do the answers differ?",
            men=men,
            women=women,
        ),
        answer=[
            say(
                "The model says “{technology}” for men and “{care}” for women. Our sentences never "
                "said so. The network picked up that prejudice from what people have written, "
                "along with all that it knows, and our classifier inherited it.",
                technology=technology,
                care=care,
            ),
            say(
                "It tells you nothing about what anyone can do. Before a model judges people, test "
                "it as you just did, with pairs of sentences that differ only in who they are "
                "about. Not every pair shows a prejudice, so try many."
            ),
        ],
    )
