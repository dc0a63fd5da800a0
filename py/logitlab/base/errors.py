"""The one error that a user can cause."""

from logitlab.base.messages import Message, Slot


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy.

    It takes a message's id and slots, as `say` does, or a `Message`.
    """

    def __init__(self, text: str | Message, /, **slots: Slot) -> None:
        super().__init__()
        self.message = text if isinstance(text, Message) else Message(text, slots)

    def __str__(self) -> str:
        return str(self.message)
