"""Foe strikes back: the GM's button for the attack that a Clash has left somebody open to."""

from bot.common.fights import attacks, foe_attack_panel
from bot.common.fights.blows import Target
from bot.common.fights.state import Fight, Foe
from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.members import bodies_named, number_of
from bot.games.stonetop.state import Body, Sheet

FOE_STRIKES_BACK = "Foe strikes back"


def open_counterattack(turn: Turn, victim: Sheet, member: str | None) -> str:
    """Offer the GM an attack on the victim, and return the offer's id. Empty if no foe faces the victim."""
    standing = list(turn.campaign.one(Fight).standing_against(victim.group).values())
    if not standing:
        return ""
    counterattack = Counterattack(
        victim=victim.id,
        member=member,
        facing=[foe.id for foe in standing],
        slot=f"stonetop.counterattack:{victim.id}:{member or ''}",
    )
    return counterattack.open(turn).id


def counterattack_buttons(turn: Turn, prompt_id: str) -> list[Control]:
    """The button of the counterattack with this id, for a card of the Clash. Empty once it cannot be used."""
    counterattack = turn.campaign.find(Counterattack, prompt_id)
    if counterattack is None or counterattack.obstacle(turn):
        return []
    return counterattack.show(turn).controls


class Counterattack(Prompt):
    """An offer that only a GM may take. The GM may make some other move instead, so nobody waits for it."""

    kind = "stonetop.counterattack"

    victim: str
    member: str | None = None  # the numbers of a group's members who Clashed
    facing: list[str]  # the ids of the foes that stood against the victim when the Clash was rolled
    struck: list[str] = []  # the ids of the foes that took the Clash's damage
    as_group: bool = False  # The Clash's damage was dealt by a group to a group.

    @property
    def subjects(self) -> list[str]:
        return [self.victim]

    def obstacle(self, turn: Turn) -> str:
        victim = turn.campaign.find(Sheet, self.victim)
        if victim is None or not victim.in_play or not self._bodies(victim):
            return "Whoever Clashed is no longer in play."
        if not self._foes_among(turn, self.facing + self.struck):
            return f"The foes of that Clash have left the fight. {code('/harm')} deals any damage."
        return ""

    def holds_a_choice(self, turn: Turn) -> bool:
        return False

    def _bodies(self, victim: Sheet) -> list[Body]:
        return [body for body in bodies_named(victim, self.member) if body.in_play]

    def _foes_among(self, turn: Turn, foe_ids: list[str]) -> list[Foe]:
        """These foes, if they still fight the victim's group. A foe that is down strikes as it falls."""
        group = turn.campaign.get(Sheet, self.victim).group
        return [foe for foe in turn.campaign.one(Fight).foes_of(group).values() if foe.id in foe_ids]

    def show(self, turn: Turn) -> Card:
        name = turn.campaign.get(Sheet, self.victim).name
        return Card(
            dotted("Clash", name),
            [f"{name} is open to the foe's attack."],
            tone=Tone.MIXED,
            controls=[self.button(FOE_STRIKES_BACK, "strike", "danger")],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """Roll at once if there is one foe, one attack and one victim. Otherwise the GM picks on a panel."""
        victim = turn.campaign.get(Sheet, self.victim)
        bodies = self._bodies(victim)
        struck_foes = self._foes_among(turn, self.struck)
        possible_foes = struck_foes or self._foes_among(turn, self.facing)
        if len(possible_foes) == 1 and len(bodies) == 1 and len(possible_foes[0].attacks) <= 1:
            self.close(turn)
            card = attacks.attack_with(turn, possible_foes, [Target(victim, number_of(bodies[0]) or None)])
            card.fresh = True  # The button is on the Clash's card, which stays.
            return card

        self.lapse(turn)
        foe_ids = [foe.id for foe in struck_foes]
        if len(possible_foes) == 1:
            foe_ids = [possible_foes[0].id]
        target_keys = []
        if len(bodies) == 1 or self.as_group:
            target_keys = [foe_attack_panel.target_key(victim.id, number_of(body)) for body in bodies]
        return foe_attack_panel.open_panel(turn, foe_ids, target_keys)
