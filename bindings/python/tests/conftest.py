import random

import pytest

import merels


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """The whole game of four stones a side, with every metric and with ranked draws."""
    return merels.solve(tmp_path_factory.mktemp("four"), stones=4, metric="dtm", ultra=True, progress=False)


@pytest.fixture(scope="session")
def endings(tmp_path_factory):
    """The standard game's endings up to four stones a side."""
    return merels.solve(tmp_path_factory.mktemp("endings"), up_to=(4, 4), metric="dtm", progress=False)


@pytest.fixture(scope="session")
def met(base):
    """Every position of some seeded random games: placing, moving, owing a removal and finished."""
    chance, found = random.Random(1993), []
    for _ in range(40):
        position = base.position()
        for _ in range(60):
            found.append(position)
            if position.ending:
                break
            position = position.step(chance.choice(position.legal_actions()))
    positions = merels.Positions(found)
    assert positions.removals.any()
    assert any(position.ending for position in positions)
    return positions
