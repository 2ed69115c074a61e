"""Uses the parts of Spark that a run uses, on a few synthetic rows, so that the JVM loads their classes."""

from pathlib import Path

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

if __name__ == "__main__":
    events_uri, output_uri = (Path(name).resolve().as_uri() for name in ("events", "output"))
    with SparkSession.builder.getOrCreate() as spark:
        spark.range(100).select(
            (F.col("id") % 10).cast("string").alias("user_id"),
            F.col("id").cast("decimal(18, 4)").alias("amount"),
            F.array(F.struct("id")).alias("lines"),
            F.lit("2024-03-01").cast("date").alias("day"),
        ).write.partitionBy("day").parquet(events_uri)

        events = spark.read.parquet(events_uri).repartition("user_id").cache()
        users = events.groupBy("user_id").agg(F.sum("amount").alias("revenue"), F.min("day").alias("first_day"))
        days = events.groupBy("day").agg(F.count_distinct("user_id").alias("users"))
        rows = (
            events.join(users, "user_id", "left")
            .join(F.broadcast(days), "day")
            .withColumn("line", F.explode("lines"))
            .withColumn("previous", F.lag("amount").over(Window.partitionBy("user_id").orderBy("amount")))
            .select(F.to_json(F.struct("*")), "day")
        )
        rows.unionByName(rows).write.partitionBy("day").text(output_uri)
