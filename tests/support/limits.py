"""Discord's limits on what the bot sends, checked on the wire. The simulator enforces only some of them."""

import json
import re

from bot.core.card import Form
from bot.ui.render.controls import Origin, those_that_fit
from bot.ui.render.forms import modal
from bot.ui.render.pages import lay_out
from bot.ui.render.posts import Post
from bot.ui.suggestions import without_preview

MARKS = re.compile("[\ufdd0-\ufdef]")
ROW, MENU, TEXT_BOX, TEXT, FRAME, RADIO_GROUP, CHECKBOX_GROUP = 1, 3, 4, 10, 17, 21, 22  # types of component


def check_body(body):
    if not isinstance(body, dict):
        return
    data = body.get("data", body) or {}
    assert not MARKS.search(json.dumps(data, ensure_ascii=False)), f"unrendered emphasis: {data}"
    if "choices" in data:
        assert len(data["choices"]) <= 25
        assert all(1 <= len(one["name"]) <= 100 and len(str(one["value"])) <= 100 for one in data["choices"])
        for one in data["choices"]:  # a client may send the name in place of the value
            assert without_preview(one["name"]) == one["value"], f"it means two things: {one}"
    assert not (body.get("type") and data.get("attachments")), "a file may take longer than Discord allows"
    if body.get("type") == 9:
        check_form(data)
    elif {"content", "embeds", "components"} & set(data):
        check_message(data)


def check_form(form):
    assert 1 <= len(form["title"]) <= 45 and len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    keys = [label["component"]["custom_id"] for label in form["components"]]
    assert len(set(keys)) == len(keys), "two fields share a key"
    for label in form["components"]:
        assert 1 <= len(label["label"]) <= 45 and len(label.get("description") or "") <= 100
        component = label["component"]
        assert 1 <= len(component["custom_id"]) <= 100
        if component["type"] == MENU:
            check_menu(component)
        elif component["type"] == CHECKBOX_GROUP:
            assert len(component["options"]) <= 10
            check_menu(component)
        elif component["type"] == RADIO_GROUP:
            assert 2 <= len(component["options"]) <= 10
            check_menu({"min_values": 1, "max_values": 1, **component})


def check_card(reply):
    """The same for a reply that is rendered and never sent."""
    if isinstance(reply, Form):
        check_body({"type": 9, "data": modal(reply, "0" * 12).to_dict()})
        return
    assert those_that_fit(reply.controls) == reply.controls, "a control is left off"
    for message in rendered(reply):
        check_body(message)
    for further in reply.then:
        check_card(further)


def rendered(card):
    """The body of each message that the card would be sent as."""
    messages = []
    for page in lay_out(card, []):
        arguments = Post(page, card.private, Origin("0" * 12)).send_arguments({})
        mentions = arguments["allowed_mentions"].to_dict()
        messages.append({"components": arguments["view"].to_components(), "allowed_mentions": mentions})
    return messages


def components_of(message):
    """Every component in a message's body, however deep."""
    found = []
    for component in message.get("components") or []:
        found += [component, *components_of(component)]
        if "accessory" in component:
            found.append(component["accessory"])
    return found


def texts_of(message):
    return [component["content"] for component in components_of(message) if component["type"] == TEXT]


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    assert not message.get("embeds")
    components, texts = components_of(message), texts_of(message)
    assert not (components and message.get("content")), "a message with components has no content"
    if texts or message.get("content"):
        mentions = message.get("allowed_mentions")
        assert mentions is not None, "it could ping"
        assert not mentions.get("parse") and not mentions.get("users"), "it could ping"
    assert len(components) <= 40
    assert sum(map(len, texts)) <= 4000 and all(text.strip() for text in texts)
    for component in components:
        if component["type"] == ROW:
            assert 1 <= len(component["components"]) <= 5
        elif component["type"] == FRAME:
            assert component["components"], "an empty card"
    controls = [component for component in components if "custom_id" in component]
    assert len({control["custom_id"] for control in controls}) == len(controls), "two controls share an id"
    for control in controls:
        assert len(control["custom_id"]) <= 100
        if "options" in control:
            check_menu(control)
        else:
            assert 1 <= len(control["label"]) <= 80


def check_menu(menu):
    options = menu["options"]
    assert 1 <= len(options) <= 25 and len(menu.get("placeholder") or "") <= 150
    assert menu["min_values"] <= menu["max_values"] <= len(options)
    assert menu["min_values"] or not menu.get("required", True), "an optional menu is required"
    assert sum(bool(option.get("default")) for option in options) <= menu["max_values"]
    assert len({option["value"] for option in options}) == len(options), "two options share a value"
    for option in options:
        assert 1 <= len(option["label"]) <= 100 and 1 <= len(option["value"]) <= 100
        assert len(option.get("description") or "") <= 100
