"""Migrates Superset's database and imports the dashboards, unless both are up to date."""

import hashlib
import os
import sys
from contextlib import closing
from pathlib import Path

import psycopg2
from millrace_cluster import DATABASE_URL, PORTS

SOFTWARE = Path(os.environ["MILLRACE_HOME"], "software")


def main() -> None:
    fingerprints = [(SOFTWARE / f"{name}.installed").read_text() for name in ("superset", "dashboards")]
    expected_version = hashlib.sha256(repr([fingerprints, PORTS["trino"]]).encode()).hexdigest()
    # The prepared version is stored in the database, so it is lost and restored along with it.
    with closing(psycopg2.connect(DATABASE_URL)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute("select shobj_description(oid, 'pg_database') from pg_database where datname = 'superset'")
        is_current = cursor.fetchone() == (expected_version,)
        if not is_current or "--import" in sys.argv:
            prepare_database(migrate=not is_current)
            cursor.execute("comment on database superset is %s", [expected_version])


def prepare_database(migrate: bool) -> None:
    """Superset takes many seconds to load, and its models can be imported only inside its application."""
    import flask_migrate
    from flask import g
    from superset import appbuilder, db, security_manager
    from superset.app import create_app

    app = create_app()
    with app.app_context():
        if migrate:
            flask_migrate.upgrade()
            appbuilder.add_permissions(update_perms=True)
            security_manager.sync_role_definitions()
            db.session.commit()
        g.user = security_manager.find_user("admin") or security_manager.add_user(
            username="admin",
            first_name="Millrace",
            last_name="Admin",
            email="admin@localhost",
            role=security_manager.find_role("Admin"),
            password=os.environ["SUPERSET_ADMIN_PASSWORD"],
        )

        from millrace_import import import_assets

        import_assets(SOFTWARE / "dashboards")


if __name__ == "__main__":
    main()
