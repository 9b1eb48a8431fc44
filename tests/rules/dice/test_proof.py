import json
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from skyref_rules.core.errors import Unreadable
from skyref_rules.dice.proof import Chain, Receipt, SealedDice, fault

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))
RECEIPT = Receipt.from_json(VECTORS[1])


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["note"])
def test_the_vectors(vector):
    dice = SealedDice(bytes.fromhex(vector["secret"]), vector["n"], vector["salt"])
    assert [[sides, dice.roll(sides)] for sides, _ in vector["dice"]] == vector["dice"]
    receipt = Receipt.from_json(vector)
    assert receipt.dice == tuple(dice.drawn)
    assert fault(receipt) is None
    assert {**receipt.as_json(), "note": vector["note"]} == vector


@pytest.mark.parametrize("length", [1, 15, 16, 17, 1024])
def test_each_secret_hashes_to_the_one_before(length):
    chain = Chain.unpack(Chain.grow(b"r" * 32, length).packed())
    secrets = [chain.secret(n) for n in range(length + 1)]
    assert [sha256(secret).digest() for secret in secrets[1:]] == secrets[:-1]
    assert (secrets[0], secrets[-1]) == (chain.anchor, b"r" * 32)
    with pytest.raises(ValueError, match="no roll"):
        chain.secret(length + 1)


def test_a_chain_does_not_print_its_secrets():
    assert repr(Chain.grow(b"r" * 32)) == "Chain(length=1024)"


def test_a_damaged_chain_is_not_used():
    with pytest.raises(ValueError, match="damaged"):
        Chain.unpack(Chain.grow(b"r" * 32).packed()[:-1])


@pytest.mark.parametrize(
    "change",
    [
        *({"n": n} for n in (0, 1, 3, 10**15)),
        *({"salt": salt} for salt in ("other", "a\nb", "\ud800")),
        *({"dice": dice} for dice in ((), ((6, 3),), ((0, 1),), ((2**33, 1),), RECEIPT.dice[::-1])),
        {"anchor": "0" * 64},
        {"secret": "not hex"},
    ],
)
def test_a_changed_receipt_has_a_fault(change):
    assert fault(replace(RECEIPT, **change))


def test_the_previous_secret_stands_in_for_the_anchor():
    assert fault(RECEIPT, bytes.fromhex(VECTORS[0]["secret"])) is None
    assert fault(RECEIPT, bytes.fromhex(RECEIPT.anchor))


@pytest.mark.parametrize("change", [{"scheme": "other"}, {"n": "2"}, {"dice": [[6]]}, {"secret": None}])
def test_a_misshapen_receipt_is_unreadable(change):
    with pytest.raises(Unreadable):
        Receipt.from_json({**VECTORS[1], **change})


# The limits are chi-squared's 99.9th percentiles. Without rejection, 3 × 2³⁰ sides would be plainly skewed.
@pytest.mark.parametrize(("sides", "bins", "limit"), [(6, 6, 20.5), (20, 20, 43.8), (3 * 2**30, 3, 13.8)])
def test_faces_are_uniform(sides, bins, limit):
    chain, seen = Chain.grow(b"u" * 32), Counter()
    for n in range(1, 1001):
        dice = SealedDice(chain.secret(n), n, "salt")
        seen.update((dice.roll(sides) - 1) * bins // sides for _ in range(12))
    expected = seen.total() / bins
    assert sum((seen[place] - expected) ** 2 / expected for place in range(bins)) < limit
