"""Costs and dues once stored their date in words, such as `Spring, year 1`."""

import re

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades

_WORDED_DATE = re.compile(r"(?P<season>Spring|Summer|Autumn|Winter)(?:, year (?P<year>\d{1,9}))?")


def read_worded_date(prompt: Body, campaign: Campaign) -> Body:
    """Turn a prompt's worded date into a season and a year. A prompt with no date stays without a date."""
    worded = _WORDED_DATE.fullmatch(prompt.pop("date", ""))
    if worded is None:
        return prompt
    prompt["date"] = {"season": worded["season"].lower()}
    if worded["year"]:
        prompt["date"]["year"] = int(worded["year"])
    return prompt


# The steps for a `Due` and for a rolled move have more to change, and call `read_worded_date` themselves.
UPGRADES: Upgrades = {
    ("stonetop.toll", 2): read_worded_date,
    ("stonetop.disaster", 2): read_worded_date,
    ("stonetop.shortfall", 2): read_worded_date,
    ("stonetop.forgotten_tactic", 2): read_worded_date,
}
