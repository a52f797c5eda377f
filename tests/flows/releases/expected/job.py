"""What a kept control must do."""

from dataclasses import dataclass


@dataclass
class Job:
    """Who uses a control, and words that must come of it. A form is given `typed`, and a menu `picks`.

    `offers` names a button or a menu's option that must come of it too.
    """

    by: str
    says: str
    faces: tuple = ()
    picks: tuple = ()
    typed: dict | None = None
    offers: str = ""


def gm(says, *faces, **given):
    return Job("gm", says, faces, **given)


def ann(says, *faces, **given):
    return Job("ann", says, faces, **given)


def bob(says, *faces, **given):
    return Job("bob", says, faces, **given)


def retired(by, **given):
    """A control that is no longer understood. It must change nothing, and name `/pending` privately."""
    return Job(by, RETIRED, **given)


RETIRED = "/pending"
FORM = None
