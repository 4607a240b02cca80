"""The names of what the plugin writes, relative to the output folder."""

import re

FOLDER = "webmcp/"
CATALOGUE = FOLDER + "index.json"
MANIFEST = FOLDER + "site.json"
LEDGER = FOLDER + "written.json"
STAGING_FILE = FOLDER + "writing.tmp"
DATA_FOLDER = re.compile(rf"{FOLDER}data-[0-9a-f]{{12}}/")
DATA_FILE = re.compile(r"[a-z]+-[\w.-]+\.json")


def data_folder(digest: str) -> str:
    return f"{FOLDER}data-{digest[:12]}/"


def tool_module(name: str) -> str:
    return f"{FOLDER}tool-{name}.js"


def markdown_copy(output_file: str) -> str:
    return output_file + ".md"
