"""Runs this directory's SQL files in an embedded ClickHouse, which writes its tables into the output directory.

usage: python run_scripts.py OUTPUT_DIRECTORY VARIABLES_AS_JSON SCRIPT...
"""

import json
import os
import sys
from pathlib import Path
from string import Template

from chdb import session

script_directory = Path(__file__).resolve().parent
output_directory, variables, *scripts = sys.argv[1:]
Path(output_directory).mkdir(parents=True)
os.chdir(output_directory)
with session.Session() as connection:
    for script in scripts:
        sql = Template((script_directory / f"{script}.sql").read_text()).substitute(json.loads(variables))
        for statement in sql.removesuffix(";\n").split(";\n"):
            connection.query(statement)
