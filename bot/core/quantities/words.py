"""The English words that show whether a number counts a thing or describes it."""

import re

# A name in quotation marks, which is never split: `"3 Kings"`.
QUOTED = re.compile(r"[\"“„«](?P<name>[^\"“”«»]+)[\"”“»]")
# A word that stands before a name and gives no number: `a torch`, `my rope`.
ARTICLE = re.compile(r"(?P<article>an?|another|the|my|our|some|more) (?P<name>.+)", re.IGNORECASE)
# An amount that is not a whole number, and then a name.
VAGUE_AMOUNT = re.compile(
    r"(?:(?:a )?few|several|many|lots"
    r"|half(?: of)?(?: my| the| an?)?"
    r"|\d*d\d+\S*"  # 1d6+1
    r"|[-−~]\d+"  # -2, ~10
    r"|\d+[-.,/]\d+"  # 2-3, 1.5, 1/2
    r"|\d*[½¼¾]"
    r")(?: of)? (?P<name>.+)",
    re.IGNORECASE,
)

# The text after a number that measures a thing: the `ft rope` of `50 ft rope`, or `days' worth of food`.
MEASURE = re.compile(
    r"(?:ft|foot|feet|m|met(?:re|er)s?|cm|yds?|yards?|inch(?:es)?|miles?|leagues?"
    r"|lbs?|pounds?|oz|ounces?|kg|kilos?|g|grams?"
    r"|gal|gallons?|pints?|quarts?|lit(?:re|er)s?|ml"
    r"|days?|weeks?|years?|man|person)"
    r"['’]?(?: worth)?(?:\.? of|\.)? (?P<name>.+)",
    re.IGNORECASE,
)
# The text after a number that counts a thing's parts: the `eyed idol` of `one eyed idol`, or `leaf clover`.
FEATURE = re.compile(
    r"(?:(?:eye|arm|legg|hand|head|horn|ear|wing|tail|toe|finger|foot|face|side|edge|blade|prong|point|string"
    r"|wheel|leaf|leave|tooth|tusk|claw|mast)e?d|leaf|way|piece)\b.* ",
    re.IGNORECASE,
)
# The text after a number that is a thing's price: the `gp gem` of `100 gp gem`.
WORTH = re.compile(r"[cegps]p\b.* ", re.IGNORECASE)

# `torches` and `geese`, but not `glass`, `cactus` or `Gran's`.
_PLURAL = re.compile(r".*(?:[^su']s|men|mice|feet|teeth|geese|dice|fish|sheep|deer)", re.IGNORECASE)
# What ends the main noun of a name: `flasks of oil`, `flasks (empty)`.
_END_OF_NOUN = re.compile(r" of | \(", re.IGNORECASE)


def is_plural(name: str) -> bool:
    main_noun = _END_OF_NOUN.split(name)[0]
    return bool(_PLURAL.fullmatch(main_noun))


def is_title(first_words: str, other_words: str) -> bool:
    """Whether both parts start with a capital, as in One Ring or Many Hands."""
    return first_words[0].isupper() and other_words[0].isupper()
