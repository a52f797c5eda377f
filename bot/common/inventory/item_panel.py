"""The private card of one belonging, with Use, Give, Drop and Edit. Each button runs the rule of `/item`.

The panel knows an item by its id, so a rename does not matter, and an item that has gone is refused. The
panel lapses as soon as it has changed anything, so a second press does nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.common import gear
from bot.common.inventory.listing import SHOW, VIEW_ARGUMENT, View, inventory_in
from bot.common.inventory.receivers import STORE, receivers
from bot.core.belongings import Belonging
from bot.core.card import MENU_SIZE, Blank, Card, Control, Form, Option, Reply, Shortcut
from bot.core.documents import Character
from bot.core.fields import Field, whole_number
from bot.core.game_parts import Gear
from bot.core.prompt import Answer, Personal, verb_of
from bot.core.refusal import Refusal
from bot.core.requests import ItemEdit, Portion
from bot.core.shortcuts import ID
from bot.core.text import code, dotted, plain, plural
from bot.core.turn import Turn

CHOOSE_ARGUMENT = f"{VIEW_ARGUMENT}:{ID}"  # a page of an inventory, and then a belonging's key

_MOST_MENUS = 4  # menus of receivers; a card has five rows of controls, and the last row is for Back
_LONGEST_NUMBER = 20  # characters, as typed in a form

# What the panel is asking: what to do, who takes the thing, how many, or which field to edit.
Question = Literal["action", "receiver", "amount", "field"]


def choose(turn: Turn, argument: str) -> Card:
    """The menu on an inventory, or a button that opens one item."""
    return _open(turn, argument, "action")


def choose_to_edit(turn: Turn, argument: str) -> Card:
    """The Edit button on the card of an `/item` command."""
    return _open(turn, argument, "field")


def _open(turn: Turn, argument: str, question: Question) -> Card:
    """Open a belonging's panel. Somebody who may not act for the character only gets to look."""
    view_argument, _, key = argument.rpartition(":")
    view = View.read(view_argument)
    who = turn.campaign.get(Character, view.character_id)
    belonging = inventory_in(turn, view).find(key)
    if belonging is None:
        raise _gone(who)
    if not who.in_play or not turn.may_act_for(who):
        return _item_card(turn, view, belonging, [])

    panel = ItemPanel(
        characters=[who.id],
        users=[turn.actor.id],
        slot=f"inventory:{turn.actor.id}",
        viewed_member=view.member,
        page=view.page,
        keys=belonging.keys,
        member=belonging.member,
        question=question,
    )
    return panel.open(turn).show(turn)


def _gone(who: Character) -> Refusal:
    return Refusal(
        f"{who.name}'s gear has changed since that card. {code('/inventory')} shows it as it is now."
    )


def _item_card(turn: Turn, view: View, belonging: Belonging, controls: list[Control]) -> Card:
    return Card(
        dotted("Inventory", inventory_in(turn, view).holder_name),
        [belonging.text, *belonging.notes],
        controls=[*controls, Shortcut("Back", SHOW, view.argument, in_place=True)],
        private=True,
    )


class ItemPanel(Personal):
    """One person's open card for one belonging. Choosing another belonging replaces the panel."""

    kind = "inventory.item"
    draft = True

    # The page of the inventory on which the belonging was chosen.
    viewed_member: str = ""
    page: int = 0

    keys: list[str]  # the ids of the belonging's items, or the name of a number on the sheet
    member: str = ""  # the number of the group's member who had the belonging when it was chosen

    question: Question = "action"
    action: Literal["use", "give", "drop"] = "use"  # what the question about the amount is for
    receiver_id: str = ""
    receiving_member: str = ""  # a number, if one member of a group follower is to take the belonging
    receiving_store: str = ""  # the store's name, if the belonging is to be left in a store

    @property
    def optional(self) -> bool:
        return True  # Nobody is waiting on the panel.

    @property
    def owned_by(self) -> int | None:
        return next(iter(self.users), None)

    def holds_a_choice(self, turn: Turn) -> bool:
        return False

    # Drawing

    def show(self, turn: Turn) -> Card:
        belonging = self._belonging(turn)
        match self.question:
            case "action":
                controls = self._action_buttons(belonging)
            case "receiver":
                controls = self._receiver_menus(turn, belonging)
            case "amount":
                controls = [self._amount_menu(belonging)]
            case "field":
                controls = [self._field_menu(turn, belonging)]
        return _item_card(turn, self._view, belonging, controls)

    def _action_buttons(self, belonging: Belonging) -> list[Control]:
        buttons: list[Control] = []
        if belonging.can_use:
            buttons.append(self.button("Use", "use"))
        if belonging.can_give:
            buttons.append(self.button("Give", "give", "secondary"))
        buttons.append(self.button("Drop", "drop", "secondary"))
        buttons.append(self.button("Edit", "edit", "secondary"))
        return buttons

    def _receiver_menus(self, turn: Turn, belonging: Belonging) -> list[Control]:
        options = receivers(turn, self._holder(turn), belonging)
        if not options:
            raise Refusal(f"Nobody else is in play to take {belonging.name}.")
        menus: list[Control] = []
        for start in range(0, len(options), MENU_SIZE):
            menus.append(self.menu("Give to…", f"receiver:{start}", options[start : start + MENU_SIZE]))
        return menus[:_MOST_MENUS]

    def _amount_menu(self, belonging: Belonging) -> Control:
        """Every amount that is held. An amount too large for the menu is typed in a form."""
        most = _amount_held(belonging)
        options = []
        for amount in range(1, min(most, MENU_SIZE - 1)):
            options.append(Option(str(amount), _amount_words(belonging, amount)))
        if most >= MENU_SIZE:
            options.append(Option("other", "Another number"))
        options.append(Option(str(most), f"All {_amount_words(belonging, most)}"))
        return self.menu(f"How many to {self.action}?", "amount", options)

    def _field_menu(self, turn: Turn, belonging: Belonging) -> Control:
        fields = self._fields(turn, belonging)[:MENU_SIZE]
        options = [Option(str(index), field.name, field.shown()) for index, field in enumerate(fields)]
        return self.menu("What to edit…", "field", options)

    def blank_form(self, turn: Turn, action: str) -> Form:
        belonging = self._belonging(turn)
        if action == "typed-amount" and self.question == "amount":
            hint = f"From 1 to {_amount_held(belonging)}"
            blank = Blank(
                "amount", f"How many to {self.action}?", "", hint, required=True, most=_LONGEST_NUMBER
            )
            return self.form(belonging.name, action, [blank])

        # A field's name is too long for an action, so the form's one blank has the name as its key.
        for index, field in enumerate(self._fields(turn, belonging)):
            if action == f"value:{index}" and self.question == "field":
                shown = plain(field.shown())
                blank = Blank(field.name, field.name, shown, ", ".join(field.values), required=True)
                return self.form(f"Edit {belonging.name}", action, [blank])
        return super().blank_form(turn, action)

    # Answering

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        turn.require_control(self._holder(turn))
        belonging = self._belonging(turn)
        match verb_of(answer.action):
            case "use":
                self.action = "use"
                if not belonging.is_money:
                    return self._act(turn, belonging, 1)
                return self._ask_amount_or_act(turn, belonging)
            case "drop":
                self.action = "drop"
                return self._ask_amount_or_act(turn, belonging)
            case "give":
                self.action = "give"
                return self._ask(turn, "receiver")
            case "receiver":
                self._note_receiver(_chosen(answer))
                return self._ask_amount_or_act(turn, belonging)
            case "amount" if _chosen(answer) == "other":
                return self.blank_form(turn, "typed-amount")
            case "amount":
                return self._act(turn, belonging, int(_chosen(answer)))
            case "typed-amount":
                return self._act(turn, belonging, whole_number(answer.typed["amount"], "The amount"))
            case "edit":
                return self._ask(turn, "field")
            case "field":
                return self.blank_form(turn, f"value:{_chosen(answer)}")
            case _:
                return self._edit(turn, belonging, answer)

    def _note_receiver(self, option_value: str) -> None:
        """Remember the option that was chosen among the `receivers`."""
        sheet_id, _, member_or_store = option_value.partition(":")
        if sheet_id == STORE:
            self.receiving_store = member_or_store
        else:
            self.receiver_id = sheet_id
            self.receiving_member = member_or_store
            self.receiving_store = ""

    def _ask(self, turn: Turn, question: Question) -> Card:
        self.question = question
        return self.show(turn)

    def _ask_amount_or_act(self, turn: Turn, belonging: Belonging) -> Card:
        if _amount_held(belonging) > 1:
            return self._ask(turn, "amount")
        return self._act(turn, belonging, 1)

    def _act(self, turn: Turn, belonging: Belonging, amount: int) -> Card:
        """Use, drop or give an amount of the belonging."""
        most = _amount_held(belonging)
        if self.action != "use" and not 1 <= amount <= most:
            raise Refusal(f"Give a number from 1 to {most}.")
        holder = self._holder(turn)
        rules = turn.game.part(Gear)
        portion = _portion_of(belonging)
        self._finish(turn)
        if self.action == "use":
            return rules.use(turn, holder, replace(portion, count=amount))
        if self.action == "drop":
            return rules.drop(turn, holder, _with_amount(portion, belonging, amount))
        if self.receiving_store:
            return rules.leave_in_store(turn, holder, self.receiving_store, replace(portion, count=amount))

        # The second look-up, by name, refuses a receiver who has died or retired.
        receiver = turn.character_in_play(Character, turn.campaign.get(Character, self.receiver_id).name)
        portion = replace(portion, receiving_member=self.receiving_member or None)
        # Food that is given whole goes by its count, so that the item keeps its id and its name. A group
        # follower pools its food, so food that passes to or from a group always goes by its uses.
        involves_a_group = rules.members(turn, holder) or rules.members(turn, receiver)
        if amount == most and not involves_a_group:
            return rules.give(turn, holder, receiver, replace(portion, count=belonging.count))
        return rules.give(turn, holder, receiver, _with_amount(portion, belonging, amount))

    def _edit(self, turn: Turn, belonging: Belonging, answer: Answer) -> Card:
        [blank] = self.blank_form(turn, answer.action).blanks
        value = answer.typed[blank.key]
        if value.strip() == blank.value:
            return self._ask(turn, "action")
        holder = self._holder(turn)
        self._finish(turn)
        return gear.edit_portion(turn, holder, _portion_of(belonging), ItemEdit(blank.key, value))

    def _finish(self, turn: Turn) -> None:
        """End the panel, so that the history and undo see only what the `/item` command would have done."""
        self.lapse(turn)
        turn.answering = None  # The history records a command, and not an answer to a choice.
        turn.subjects.add(self.character_id)

    # Looking things up

    @property
    def _view(self) -> View:
        return View(self.character_id, self.viewed_member, self.page)

    def _holder(self, turn: Turn) -> Character:
        return turn.campaign.get(Character, self.character_id)

    def _belonging(self, turn: Turn) -> Belonging:
        """The belonging as it is now. Refuses if it is gone, or has passed to another member of the group."""
        held = inventory_in(turn, self._view)
        for key in self.keys:
            belonging = held.find(key)
            if belonging is not None and belonging.member == self.member:
                return belonging
        raise _gone(self._holder(turn))

    def _fields(self, turn: Turn, belonging: Belonging) -> Sequence[Field]:
        return gear.fields_of_portion(turn, self._holder(turn), _portion_of(belonging))


def _chosen(answer: Answer) -> str:
    if len(answer.values) != 1:
        raise Refusal("Choose one option of the menu.")
    return answer.values[0]


def _portion_of(belonging: Belonging) -> Portion:
    """The belonging as the `/item` rules take it: items by their ids, or a number on the sheet by name."""
    item_ids = tuple(line.id for line in belonging.lines)
    return Portion(belonging.figure, member=belonging.member or None, item_ids=item_ids)


def _with_amount(portion: Portion, belonging: Belonging, amount: int) -> Portion:
    """The amount counts uses for a thing that is shared out by uses, such as food, and otherwise items."""
    if belonging.uses:
        return replace(portion, uses=amount)
    return replace(portion, count=amount)


def _amount_held(belonging: Belonging) -> int:
    return belonging.uses or belonging.count


def _amount_words(belonging: Belonging, amount: int) -> str:
    if belonging.uses:
        return plural(amount, "use")
    return str(amount)
