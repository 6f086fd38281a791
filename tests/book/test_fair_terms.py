"""Random terms, against what is fair. tests/fair_terms.py plays more."""

import pytest

import fair_terms


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    fair_terms.prepare(folder)
    return folder


@pytest.mark.parametrize("seed", range(len(fair_terms.SERVICES)))
def test_a_random_term_is_fair(root, seed):
    fair_terms.play(seed, root)
