"""The page keeps to what the browsers that docs/phones.md names can do: Chrome 108, Safari 16 and Firefox 121.

`text-wrap: balance` and `field-sizing` are newer too, but every page fits without them.
"""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "zv" / "web" / "static"
TOO_NEW = {
    ".css": r"\b(un)?safe (center|start|end)|&|color-mix\(|light-dark\(|oklch\(|subgrid|\dr?lh\b|@(starting-style|scope"
    r"|property)|@media[^{]*[<>]|:nth-child\([^)]* of |:user-(in)?valid|:popover-open|scrollbar-(gutter|width|color)",
    ".js": r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|showPopover|startViewTransition|checkVisibility)\("
    r"|\(\?<[=!]|scrollend",
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_the_page_needs_none_of_the_well_known_later_features(suffix):
    texts = {path.name: path.read_text("utf-8") for path in STATIC.glob(f"*{suffix}")}
    code = {name: re.sub(r"(?s)/\*.*?\*/", "", text) for name, text in texts.items()}
    assert code and [(name, found[0]) for name in code for found in re.finditer(TOO_NEW[suffix], code[name])] == []
