import pytest

import hayago


@pytest.fixture
def ko():
    """Black to take at C3."""
    return hayago.Game.from_board("""
        . . . . .
        . X O . .
        X O . O .
        . X O . .
        . . . . .
    """)


@pytest.fixture
def blunder():
    """White's second move is thrown away in a corner."""
    return b"(;SZ[9]KM[7]C[my note];B[ee];W[ce];B[gd];W[ia](;B[cf])(;B[dd]C[my line]))"
