"""Imports the shipped assets, except any that a user has edited."""

from datetime import datetime
from pathlib import Path

import yaml
from millrace_cluster import LAKE_UUID, PORTS
from sqlalchemy.engine import make_url
from superset import db
from superset.commands.database.importers.v1.utils import import_database
from superset.commands.importers.v1.assets import ImportAssetsCommand
from superset.connectors.sqla.models import SqlaTable
from superset.models.core import Database
from superset.models.dashboard import Dashboard
from superset.models.slice import Slice
from superset.utils.decorators import transaction

MODELS = {"datasets": SqlaTable, "charts": Slice, "dashboards": Dashboard}


@transaction()
def import_assets(directory: Path) -> None:
    """An import makes an asset's two timestamps equal, so one whose timestamps differ has been edited since."""
    connect_lake(directory)
    now = datetime.now()
    for kind, model in MODELS.items():
        edited = {str(uuid) for (uuid,) in db.session.query(model.uuid).filter(model.changed_on != model.created_on)}
        files = {yaml.safe_load(file.read_text())["uuid"]: file for file in sorted(directory.glob(f"{kind}/**/*.yaml"))}
        unedited = [uuid for uuid in files if uuid not in edited]
        import_files(directory, [files[uuid] for uuid in unedited])
        db.session.query(model).filter(model.uuid.in_(unedited)).update(
            {"created_on": now, "changed_on": now}, synchronize_session=False
        )


def connect_lake(directory: Path) -> None:
    """Adds the connection once. After that only its port is updated."""
    if lake := db.session.query(Database).filter_by(uuid=LAKE_UUID).one_or_none():
        lake.set_sqlalchemy_uri(replace_port(lake.sqlalchemy_uri))
        return
    config = yaml.safe_load((directory / "databases/lake.yaml").read_text())
    import_database({**config, "sqlalchemy_uri": replace_port(config["sqlalchemy_uri"])})


def replace_port(uri: str) -> str:
    return str(make_url(uri).set(port=PORTS["trino"]))


def import_files(directory: Path, files: list[Path]) -> None:
    """`sparse` lets the files refer to assets that are in Superset already."""
    contents = {str(file.relative_to(directory)): file.read_text() for file in [directory / "metadata.yaml", *files]}
    ImportAssetsCommand(contents, sparse=True).run()
    db.session.flush()
