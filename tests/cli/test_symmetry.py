"""Symmetries: those of the board under clues, and those of the matrix itself."""

import pytest

MONOS = """
param side = 6
param most = 12
let floor = rect(side, side)
items cell[floor], mono times 0..most
for cs in placements(rect(1, 2), floor) { row d(cs): cell[cs] }
for c in floor { row m(c): cell[c], mono }
show d(cs): "d" at cs
show m(c): "m" at c
"""


@pytest.mark.parametrize(("side", "most"), [(3, 3), (4, 5), (4, 16)])
def test_a_piece_that_a_symmetry_takes_twice_is_counted_without_a_list(cover, side, most):
    cover.write("monos.cover", MONOS)
    model = ("monos.cover", "-D", f"side={side}", "-D", f"most={most}", "--distinct")
    counted = cover("count", *model, "--stats")
    assert "Burnside" in counted.err
    assert counted.out == cover("count", *model, "--no-symmetry").out
