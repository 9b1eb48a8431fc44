from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyref_rules.board.reading import read_facing, read_path, read_point, read_shape
from skyref_rules.board.state import Circle, Poly, Rect
from skyref_rules.core.errors import Unreadable


@pytest.mark.parametrize(
    "text",
    ["7.5,14", " ( 7.5 , 14 ) ", '7.5", 14”', "7.5 14", "7,5;14", "7,5 x 14", "7½,14", "7 1/2in, 14 MU"],
)
def test_a_point_is_read_however_it_is_typed(text):
    assert read_point(text) == (F(15, 2), 14)


@pytest.mark.parametrize(
    "text",
    [
        "10,14 12,15",
        "10, 14  12, 15",
        "10,14, 12,15",
        "(10, 14), (12, 15)",
        "[10 14][12 15]",
        "10,14 -> 12,15",
        "10,14 to 12,15",
        "10;14 12,0;15",
        "10.0,14; 12,15",
        "10 14 12 15",
    ],
)
def test_a_path_is_read_however_it_is_typed(text):
    assert read_path(text) == ((10, 14), (12, 15))


def test_three_points_can_be_listed_with_commas_or_semicolons():
    assert read_path("1,2; 3,4; 5,6") == read_path("1,2, 3,4, 5,6") == ((1, 2), (3, 4), (5, 6))


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("rect 12,14 10,15", Rect(low=(10, 14), high=(12, 15))),
        ("Rectangle(10,14)(12,15)", Rect(low=(10, 14), high=(12, 15))),
        ("circle 5,5 3", Circle(centre=(5, 5), radius=3)),
        ("circle (5, 5), r=2,5", Circle(centre=(5, 5), radius=F(5, 2))),
        ('circle 5,5 radius 2 1/2"', Circle(centre=(5, 5), radius=F(5, 2))),
        ("poly 1,1 4,1 4,5 1,1", Poly(points=((1, 1), (4, 1), (4, 5)))),
    ],
)
def test_shapes(text, shape):
    assert read_shape(text) == shape


@pytest.mark.parametrize(
    ("text", "degrees"),
    [("90", 90), ("-90°", 270), ("360", 0), ("NE", 45), ("east", 90), ("South-West", 225)],
)
def test_facings(text, degrees):
    assert read_facing(text) == degrees


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_point, "10,5,14", "decimal comma"),
        (read_point, "10", "two numbers"),
        (read_point, "10,", "two numbers"),
        (read_point, "ten,4", "not a number"),
        (read_point, "1e3,4", "not a number"),
        (read_path, " ", "no points"),
        (read_path, "10,14; 12,15", "two points, or one"),
        (read_path, "1,2 " * 33, "limit is 32"),
        (read_shape, "blob 1,1", "not a shape"),
        (read_shape, "rect 1,1", "two opposite corners"),
        (read_shape, "rect 1,1 1,5", "no area"),
        (read_shape, "circle 5,5", "radius"),
        (read_shape, "circle 5, 5", "radius"),
        (read_shape, "circle 5,5 0", "no area"),
        (read_shape, "poly 1,1 2,2", "three or more"),
        (read_shape, "poly 1,1 2,2 5,5", "no area"),
        (read_shape, "poly " + " ".join(f"{x},{x * x}" for x in range(65)), "limit is 64"),
        (read_facing, "sideways", "not a facing"),
    ],
)
def test_bad_input_is_refused_by_its_cause(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


@given(st.sampled_from(["", "rect ", "circle ", "poly "]), st.text('0123 ,;x.-/()½"r', max_size=20))
def test_any_text_is_read_or_refused_in_words(word, text):
    for read in (read_point, read_path, read_shape, read_facing):
        try:
            assert read(word + text) is not None
        except Unreadable as refusal:
            assert str(refusal).isprintable()
