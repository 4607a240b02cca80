import pytest
from hypothesis import settings

from support.browser import Tab, install_chromium_if_missing
from support.server import Host
from support.sites import ROOT, Project, run_pelican

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        install_chromium_if_missing()


@pytest.fixture(scope="session")
def agent():
    """A tab with Chromium's native WebMCP."""
    tab = Tab(webmcp=True)
    yield tab
    tab.driver.quit()


@pytest.fixture(scope="session")
def reader():
    """A tab without WebMCP."""
    tab = Tab(webmcp=False)
    yield tab
    tab.driver.quit()


@pytest.fixture
def site(tmp_path):
    return Project(tmp_path / "site")


@pytest.fixture(scope="module")
def serve():
    """serve(folder, prefix="/") gives a running Host."""
    hosts = []

    def start(folder, prefix="/"):
        hosts.append(Host(folder, prefix))
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()


@pytest.fixture(scope="module")
def deploy(serve, tmp_path_factory):
    """deploy(files, prefix="/", **settings) builds a site and gives the Host that serves it."""

    def build_and_serve(files, prefix="/", **settings):
        return serve(Project(tmp_path_factory.mktemp("site")).build(files, **settings).output, prefix)

    return build_and_serve


@pytest.fixture(scope="session")
def example_output(tmp_path_factory):
    output = tmp_path_factory.mktemp("example")
    process = run_pelican(ROOT, "--output", str(output), "--fatal", "warnings")
    assert process.returncode == 0, process.stdout
    return output


@pytest.fixture(scope="module")
def example(serve, example_output):
    """The Host of the example site."""
    return serve(example_output)
