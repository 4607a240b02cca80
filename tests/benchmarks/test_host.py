import gzip
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.browser import Browser

pytestmark = pytest.mark.node

TEXT = "The same words again. " * 500
PAGE = '<link rel="icon" href="data:,"><script src="fan-out.js"></script>'


@pytest.fixture(scope="module")
def browser():
    with closing(Browser()) as browser:
        yield browser


@pytest.fixture
def traffic_of(browser, tmp_path):
    """traffic_of(*widths) fetches so many files at once, level after level, on a new visit."""
    (tmp_path / "data.json").write_text(TEXT)
    (tmp_path / "index.html").write_text(PAGE)
    shutil.copy(Path(__file__).with_name("fan-out.js"), tmp_path)

    def visit(*widths):
        browser.visit(tmp_path, "")
        browser.host.serve(tmp_path, lockstep=True)
        browser.driver.execute_script("return fanOut(...arguments)", *widths)
        return browser.host.serve(tmp_path)

    return visit


def test_twenty_parallel_requests_are_one_round_trip(traffic_of):
    traffic = traffic_of(20)
    assert (len(traffic.bytes), traffic.waves) == (20, 1)


def test_requests_that_wait_for_each_other_are_a_round_trip_each(traffic_of):
    assert traffic_of(1, 8, 2).waves == 3


def test_every_visit_downloads_afresh_and_counts_compressed_bytes(traffic_of):
    expected = [["/data.json", pytest.approx(len(gzip.compress(TEXT.encode())), abs=20)]]
    assert [traffic_of(1).bytes, traffic_of(1).bytes] == [expected, expected]
