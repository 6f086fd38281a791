import pytest

pytest.register_assert_rewrite("kit")

from kit import FILES, grade, write  # noqa: E402


@pytest.fixture
def grade_source(tmp_path):
    def grade_it(assignment, source, *words):
        return grade(
            assignment, write(tmp_path / "work" / FILES[assignment], source).parent, *words
        )

    return grade_it
