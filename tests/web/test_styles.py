"""What makes a browser style the whole page anew, which a cheap phone feels at every card."""

import re

from zv.web import files

STYLES = "".join(files.reply(name, zipped=False).body.decode() for name in ("all.css", "tv.css"))


def test_no_rule_searches_the_whole_page():
    assert re.findall(r"(?:^|[ ,])(?::root|html|body|#base)\S*:has\(", STYLES, re.MULTILINE) == []


def test_the_styles_use_just_the_classes_that_the_script_sets():
    script = b"".join(files.reply(name, zipped=False).body for name in ("contents.js", "viewport.js")).decode()
    assert set(re.findall(r"\.(has-[a-z-]+)", STYLES)) == set(re.findall(r'"(has-[a-z-]+)"', script))
