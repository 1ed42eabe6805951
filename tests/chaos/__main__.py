import argparse
import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from tests.chaos.run import chaos

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description="Play many matches while the bot is killed.")
parser.add_argument("--kills", type=int, default=10)
parser.add_argument("--clicks", type=int, default=5000, help="before the last kill; more follow, to end the matches")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--channels", type=int, default=40, help="how many matches are played at once")
parser.add_argument("--delay", type=float, default=0, help="seconds that every reply of Discord takes")
parser.add_argument("--outage", type=float, default=100, help="seconds of the longest outage, which comes once")
arguments = parser.parse_args()
folder = Path(tempfile.mkdtemp(prefix="chaos-"))
report = asyncio.run(chaos(folder, **vars(arguments)))
print(report)
if report.problems:
    sys.exit(f"The database and the bot's output are in {folder}.")
shutil.rmtree(folder)
