import hashlib
import json

import pytest

from rules.journal.sample_exports import misshapen, sample, spoiled
from skyref_rules.journal.chain import GENESIS, canonical, link
from skyref_rules.journal.export import Tampered, Verified, read_export, verify


def test_the_hash_is_over_sorted_compact_unescaped_json():
    body = canonical({"b": [1, None, True], "a": "é\n"})
    assert body == '{"a":"é\\n","b":[1,null,true]}'.encode()
    assert link(GENESIS, body) == hashlib.sha256(b"0" * 64 + body).hexdigest()


def test_a_true_export_holds_even_with_its_names_erased():
    export = sample()
    assert verify(export) == verify({**export, "players": [None, ""]}) == Verified(8, 4, export["last_hash"])


@pytest.mark.parametrize(("failure", "export"), [pytest.param(*rest, id=name) for name, *rest in spoiled()])
def test_tampering_is_named(failure, export):
    with pytest.raises(Tampered) as caught:
        verify(export)
    assert str(caught.value).startswith(failure)


def test_every_malformed_shape_is_refused():
    for export in [None, [], "", {}, *misshapen()]:
        with pytest.raises(Tampered):
            verify(export)


def test_deep_nesting_is_refused():
    export = sample()
    for _ in range(5000):
        export["journal"][0]["cites"] = [export["journal"][0]["cites"]]
    with pytest.raises(Tampered, match="Entry 1 is malformed"):
        verify(export)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("escaped", [True, False])
def test_an_editor_may_save_the_file_its_own_way(encoding, escaped):
    text = json.dumps(sample(), indent=3, sort_keys=True, ensure_ascii=escaped).replace("\n", "\r\n")
    assert verify(read_export(text.encode(encoding))).entries == 8


@pytest.mark.parametrize(
    ("data", "failure"),
    [
        (b'{"a": {"n": 1, "\\u006e": 2}}', "appears twice"),
        (b'{"n": 1.0}', "whole number"),
        (b'{"n": NaN}', "whole number"),
        (b'{\n"n": ', "line 2"),
        (b"", "not JSON"),
        (b"\x89PNG\r\n", "not JSON"),
        pytest.param(b"[" * 100_000, "not JSON", id="deep"),
        pytest.param(b"9" * 5000, "not JSON", id="long"),
    ],
)
def test_an_unreadable_file_is_refused(data, failure):
    with pytest.raises(Tampered, match=failure):
        read_export(data)
