"""What warpbook.ipynb calls: the workbook's commands, and a way to edit answers in cells."""

import base64
import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from keep import ROOT, set_aside, starter_of, sync, work_in, write

ON_COLAB = "google.colab" in sys.modules
ON_KAGGLE = "KAGGLE_KERNEL_RUN_TYPE" in os.environ

kept_in: Path | None = None
answer_files: dict[str, list[Path]] = {}  # By exercise, in the course's order.


def set_up(keep: str) -> None:
    """Builds the workbook, and brings back the work that an earlier machine left in `keep`."""
    global kept_in
    kept_in = None
    folder = lasting_folder(keep) if keep else None
    supply_tools()
    warpbook("--version")
    listing = subprocess.check_output([*launcher(), "list", "--json"], cwd=ROOT)
    for exercise in json.loads(listing)["exercises"]:
        answer_files[exercise["name"]] = [ROOT / file for file in exercise["files"]]
    if folder is None:
        print("KEEP is empty, so your answers and progress will end with this machine.")
        return
    kept_in = folder
    keep_work()
    print(f"Your answers and progress are kept in {folder}.")


def warpbook(command: str) -> None:
    """Does what `./warpbook COMMAND` does in a terminal. A failed exercise is no error."""
    keep_work()  # Another machine may have left newer work.
    try:
        status = run([*launcher(), *shlex.split(command)])
    finally:
        keep_work()
    if status not in (0, 1, 3):
        raise RuntimeError(f"`warpbook {command}` could not do its job. The reason is above.")


def lesson(chapter: int) -> None:
    """Shows a chapter's lesson."""
    pages = list(ROOT.glob(f"chapters/{chapter:0>2}_*/README.md"))
    if not pages:
        raise ValueError(f'There is no chapter {chapter}. warpbook("list") shows them all.')

    # The browser cannot reach this machine's files, so figures travel with the text.
    def inline(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        if not link["image"]:
            return link["text"]
        figure = base64.b64encode((pages[0].parent / link["path"]).read_bytes()).decode()
        return f"![{link['text']}](data:image/svg+xml;base64,{figure})"

    code = r"```.*?```|`[^`]*`"  # Matched so that nothing in it is taken for a link.
    link = r"(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?!https:)(?P<path>[^)\s]+)\)"
    text = re.sub(f"{code}|{link}", inline, pages[0].read_text("utf-8"), flags=re.DOTALL)
    if shell():
        display = importlib.import_module("IPython.display")
        display.display(display.Markdown(text))
    else:
        print(text)


def load(exercise: str) -> None:
    """Shows an exercise's contract, and offers a cell that saves and checks your files."""
    files = files_of(exercise)
    keep_work()
    for path in sorted(files[0].parent.iterdir()):
        if path.is_file() and path not in files and path.name != "exercise.toml":
            print(f"---- {path.name}, to read\n\n{path.read_text('utf-8')}")
    if shell() and not ON_COLAB:
        shell().set_next_input(cell_for(exercise), replace=True)
    else:  # Colab ignores a request to fill a cell.
        print("---- Copy the rest of this into the cell, in place of load(...)\n")
        print(cell_for(exercise))


def save(name: str, text: str) -> None:
    """Writes one of the files that you edit. What it held before goes to .warpbook/notebook."""
    paths = [path for path in all_answers() if path.name == name]
    if not paths:
        raise ValueError(f"No exercise has a file {name} to edit. load(...) gives the right name.")
    keep_work()
    file, new = paths[0].relative_to(ROOT), text.removeprefix("\n").encode()
    old = work_in(ROOT, file)
    if old is not None and new == starter_of(file):
        print(f"This cell holds the starter of {name}, so your edits are left as they are.")
        print(f'load("{file.parent.name}") shows them, and warpbook("reset ...") starts afresh.')
        return
    if old is not None and old != new:
        set_aside(file, old, ROOT)
    write(ROOT / file, new)
    keep_work()


def cell_for(exercise: str) -> str:
    cell = ""
    for path in files_of(exercise):
        try:
            text = path.read_text("utf-8-sig").rstrip("\n")
        except UnicodeDecodeError:
            raise ValueError(f"Save {path} as UTF-8 to edit it in a cell.") from None
        if '"""' in text:
            raise ValueError(f'{path} has """ in it, which a cell cannot hold. Edit the file.')
        cell += f'save("{path.name}", r"""\n{text}\n""")\n'
    return f'{cell}warpbook("check {exercise}")\n'


def all_answers() -> list[Path]:
    if not answer_files:
        raise RuntimeError("The workbook is not set up. Run the cell with set_up(KEEP) first.")
    return [path for files in answer_files.values() for path in files]


def files_of(exercise: str) -> list[Path]:
    if all_answers() and exercise not in answer_files:
        raise ValueError(f'There is no exercise {exercise}. warpbook("list") shows them all.')
    return answer_files[exercise]


def shell() -> Any:  # noqa: ANN401  # IPython is optional, and so are its types.
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def launcher() -> list[str]:
    return ["bash", str(ROOT / "warpbook")]  # A zip file forgets which files are programs.


def run(command: list[str]) -> int:
    """Runs a program, and passes its output on: a cell shows only what Python itself prints."""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                print(line, end="", flush=True)
        except KeyboardInterrupt:
            process.terminate()
            raise
    return process.returncode


def supply_tools() -> None:
    """Installs what the launcher needs. The system is changed only on a disposable machine."""
    os.environ["WARPBOOK_YES"] = "1"  # For what apt lacks, the launcher may download micromamba.
    if not (ON_COLAB or ON_KAGGLE) or "WARPBOOK_LIBRARIES" in os.environ:
        return
    is_built = (ROOT / "build/runner/warpbook-device-query").exists()
    if not is_built and run(["bash", "tools/setup/prepare_hosted.sh"]) != 0:
        print("apt or pip failed, so the launcher will download what is missing.")
    if shutil.which("g++-12"):  # On Ubuntu 22.04, plain g++ is GCC 11.
        os.environ.setdefault("CXX", "g++-12")


def lasting_folder(keep: str) -> Path:
    base = Path.cwd()
    if ON_COLAB:
        importlib.import_module("google.colab.drive").mount("/content/drive")
        base = Path("/content/drive/MyDrive")
    folder = (base / Path(keep).expanduser()).resolve()
    if folder.is_relative_to(ROOT):
        raise ValueError(f"KEEP is inside the workbook, {ROOT}. Name a folder that outlasts it.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def keep_work() -> None:
    if kept_in is not None:
        sync(kept_in, {path.parent.relative_to(ROOT) for path in all_answers()})
