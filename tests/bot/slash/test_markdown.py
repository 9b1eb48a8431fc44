import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyref_bot.slash.markdown import body, escaped, line
from skyref_rules.core import marks


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("# Big", r"\# Big"),
        ("-# small", r"\-# small"),
        ("  - item", r"  \- item"),
        (">>> quote", r"\>>> quote"),
        ("1. first", r"1\. first"),
        ("[free](https://example.com)", r"\[free](https\://example.com)"),
        ("<t:0:R> <#1> </roll:1>", r"\<t\:0:R> \<#1> \</roll:1>"),
        ("https://a.b/<@1>", "https\\://a.b/\\<@\u200b1>"),
        ("@everyone @here <@&2>", "@\u200beveryone @\u200bhere \\<@\u200b&2>"),
        (":skull:", r"\:skull:"),
        ('7.5" - MV3/6:12 > 4, #2', '7.5" - MV3/6:12 > 4, #2'),
    ],
)
def test_escaping(typed, sent):
    assert escaped(typed) == sent


@given(st.lists(st.sampled_from([*"\\*_~|`[]()<>@#-:/1. x", "everyone", "https"])).map("".join))
def test_escaped_text_reads_as_it_was_typed_with_nothing_left_to_format(text):
    sent = escaped(text)
    assert re.sub(r"\\([^0-9A-Za-z\s])", r"\1", sent).replace("\u200b", "") == text
    assert not re.search(r"[\\*_~|`\[<]|@everyone|://|^\s*([-#>]|\d+\.\s)", re.sub(r"\\.", "x", sent))


@pytest.mark.parametrize(
    ("marked", "sent"),
    [
        (marks.code("2*d6"), "`2*d6`"),
        (marks.code("``*a*"), "`` `\u200b`\u200b*a* ``"),
        (marks.bold("a*"), r"**a\***"),
        (marks.struck("2"), "~~2~~"),
        (marks.link("The rules", "https://example.com/a_b"), "[The rules](<https://example.com/a_b>)"),
        (marks.moment(datetime(1970, 1, 2, tzinfo=UTC)), "<t:86400:f>"),
        (marks.channel("700"), "<#700>"),
        (marks.player(0), "Player 1"),
    ],
)
def test_marks(marked, sent):
    assert line(marked) == sent


def test_an_answer_with_bold_of_its_own_is_left_as_it_is():
    assert body([f"d6 → {marks.bold('4')}"]) == ["d6 → **4**"]
