"""Millrace's Spark verifier: computes the per-user tables again from Hive's DWD layer."""
