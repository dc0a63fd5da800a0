from logitlab.experiment.held_out import Mask

__all__ = ["Mask"]
