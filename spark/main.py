"""The program that spark-submit runs."""

from argparse import ArgumentParser
from pathlib import Path

from pyspark.sql import SparkSession

from millrace_spark.dwd import read_events, read_unattributed
from millrace_spark.parent import exit_with_process, wait_for_file
from millrace_spark.settings import read_settings
from millrace_spark.tables import build_tables, write_tables

if __name__ == "__main__":
    parser = ArgumentParser(description="Computes the per-user tables from DWD.")
    parser.add_argument("run_directory", help="the directory of the run's Hive tables")
    parser.add_argument("output_directory", help="receives a directory per table")
    parser.add_argument("--settings", type=Path, required=True, help="a local JSON file with the run's settings")
    parser.add_argument("--wait-for", type=Path, help="a local file, created when DWD and the settings are complete")
    parser.add_argument("--parent", type=int, help="the id of a process whose exit also ends this one")
    arguments = parser.parse_args()

    if arguments.parent:
        exit_with_process(arguments.parent)
    with SparkSession.builder.getOrCreate() as spark:
        if arguments.wait_for:
            wait_for_file(arguments.wait_for)
        settings = read_settings(arguments.settings)
        events = read_events(spark, arguments.run_directory)
        unattributed = read_unattributed(spark, arguments.run_directory)
        write_tables(build_tables(events, unattributed, settings), arguments.output_directory)
