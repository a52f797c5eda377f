"""Which of its attacks a foe uses. A foe uses its usual attack unless the GM names another."""

from collections.abc import Iterable, Mapping, Sequence

from bot.common.fights import naming
from bot.common.fights.state import Fight, Foe
from bot.core import names
from bot.core.refusal import Refusal
from bot.core.turn import Turn


def attack_labels(foes: Iterable[Foe]) -> list[str]:
    """The label of each attack that any of these foes has, without repeats."""
    labels = []
    for foe in foes:
        labels += [attack.label for attack in foe.attacks]
    return list(dict.fromkeys(labels))


def label_meant(foes: Sequence[Foe], typed: str | None) -> str:
    """The label of the attack that the `attack` option names. Empty if the option was left out."""
    if typed is None:
        return ""
    return names.choose(typed, attack_labels(foes), f"attack of {foes[0].name}")


def armed_with(foes: Sequence[Foe], label: str) -> list[Foe]:
    """Copies of the foes, each with only the attack that it uses. A foe that lacks it uses its usual one."""
    armed = []
    for foe in foes:
        named_attacks = [attack for attack in foe.attacks if attack.label == label]
        used_attacks = named_attacks[:1]
        if not used_attacks and foe.usual_attack:
            used_attacks = [foe.usual_attack]
        armed.append(foe.model_copy(update={"attacks": used_attacks}))
    return armed


def suggested_attacks(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The suggestions for the `attack` option: the named foes' attacks, or else those of every foe."""
    turn.require_gm("see or direct the foes")
    fight = turn.campaign.one(Fight)
    typed = options.get("foe", "")
    kinds = names.matches(typed, dict.fromkeys(foe.name for foe in fight.foes))
    if kinds:
        return attack_labels(foe for foe in fight.foes if foe.name in kinds)
    try:
        return attack_labels(naming.find_foes(fight, typed))
    except Refusal:
        return attack_labels(fight.standing.values())
