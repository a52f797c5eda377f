"""Revise: the form in which a GM rewrites a threat, and ticks or unticks any of its portents."""

from bot.core import limits
from bot.core.card import Blank, Card, Choice, Form, Tone, options_of
from bot.core.prompt import Answer, Prompt
from bot.core.turn import Turn
from bot.games.stonetop.content.gm_lists import gm_lists
from bot.games.stonetop.gm import threat_cards, threat_fields
from bot.games.stonetop.gm.threat import LONGEST_PHRASE, Threat
from bot.games.stonetop.gm.threat_fields import PASSED_MARK
from bot.games.stonetop.gm.threats import threat_with_id

_FORM = "revised"  # the form's action
_TITLE = "Revise a threat"


def open_form(turn: Turn, threat_id: str) -> Form:
    threat = threat_with_id(turn, threat_id)
    revision = ThreatRevision(
        threat=threat.id,
        opened_with=_as_form_values(threat),
        users=[turn.actor.id],
        slot=f"stonetop.threat_revision:{turn.actor.id}",
    )
    return revision.open(turn).blank_form(turn, _FORM)


def _as_form_values(threat: Threat) -> dict[str, str]:
    return {
        "type": threat.type_key,
        "instinct": threat.instinct,
        "portents": threat_fields.as_typed(threat.portents),
        "doom": threat_fields.as_typed([threat.doom]),
        "notes": threat.notes,
    }


class ThreatRevision(Prompt):
    """The prompt that the Revise form answers.

    Only the fields that the GM changes in the form are saved. So if the threat advances while the form is
    open, and the GM changes only the notes, the advance is kept.
    """

    kind = "stonetop.threat_revision"
    draft = True
    secret = True
    form_actions = frozenset({_FORM})

    threat: str  # the threat's id
    opened_with: dict[str, str]  # what the form held when it opened, by the key of each field

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm

    def show(self, turn: Turn) -> Card:
        """The card has no controls, so a form that was dismissed does not wait in `/pending`."""
        return Card(_TITLE, tone=Tone.SECRET, secret=True)

    def blank_form(self, turn: Turn, action: str) -> Form:
        threat_with_id(turn, self.threat)  # refuses if the threat is gone, or the actor is no longer a GM
        values = self.opened_with
        type_names = {key: threat_type.name for key, threat_type in gm_lists().threat_types.items()}
        return self.form(
            _TITLE,
            action,
            [
                Choice("type", "Type", options_of(type_names, [values["type"]]), least=0, as_menu=True),
                Blank("instinct", "Instinct", values["instinct"], hint="to be feared", most=LONGEST_PHRASE),
                Blank(
                    "portents",
                    f"Grim portents, a line each; {PASSED_MARK} if passed",
                    values["portents"],
                    hint=f"{PASSED_MARK} Sheep go missing\nA shepherd goes missing",
                    long=True,
                    most=limits.TYPED_LIST,
                ),
                Blank("doom", "Impending doom", values["doom"], most=limits.TYPED_NAME),
                Blank("notes", "Notes, stakes and moves", values["notes"], long=True, most=limits.NOTE),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        threat = threat_with_id(turn, self.threat)
        self.lapse(turn)  # Undoing the revision does not bring the form back.
        turn.answering = None

        submitted = dict(answer.typed)
        submitted["type"] = ""
        if answer.chosen.get("type"):
            submitted["type"] = answer.chosen["type"][0]
        changed = {key: value for key, value in submitted.items() if value != self.opened_with.get(key)}
        if "type" in changed:
            threat.type_key = changed["type"]
        if "instinct" in changed:
            threat.instinct = threat_fields.read_text(changed["instinct"], "An instinct", LONGEST_PHRASE)
        if "portents" in changed:
            threat.portents = threat_fields.read_portents(changed["portents"])
        if "doom" in changed:
            threat.doom = threat_fields.read_doom(changed["doom"])
        if "notes" in changed:
            threat.notes = threat_fields.read_text(changed["notes"], "Notes", limits.NOTE)
        return threat_cards.threat_card(threat, "Threat revised")
