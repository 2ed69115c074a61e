"""The modules of the nightly DAG."""
