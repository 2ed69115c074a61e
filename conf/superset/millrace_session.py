"""Stores sessions in Redis, and limits a session id to one sign-in."""

from datetime import timedelta

from flask import Flask, current_app, request, session
from flask_login import user_logged_in, user_logged_out
from flask_session.base import ServerSideSession
from flask_session.redis import RedisSessionInterface
from millrace_cluster import REDIS_URL
from redis import Redis


class SessionStore(RedisSessionInterface):
    """A request that overlaps a sign-in or sign-out neither restores the old session nor replaces the new cookie."""

    def _upsert_session(self, session_lifetime: timedelta, session: ServerSideSession, store_id: str) -> None:
        # With `xx`, Redis sets only a key that still exists.
        is_existing = session.sid == get_requested_id()
        self.client.set(store_id, self.serializer.encode(session), ex=session_lifetime, xx=is_existing)

    def should_set_cookie(self, app: Flask, session: ServerSideSession) -> bool:
        requested_id = get_requested_id()
        if session.sid == requested_id:
            return False
        is_page_resource = request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate"
        return requested_id is None or "_user_id" in session or not is_page_resource


def configure_sessions(app: Flask) -> None:
    """By default a session is stored in its cookie, which stays valid after signing out."""
    app.session_interface = SessionStore(app, client=Redis.from_url(REDIS_URL), permanent=False)
    user_logged_in.connect(renew_session_id, app)
    user_logged_out.connect(delete_session, app)


def get_requested_id() -> str | None:
    return request.cookies.get(current_app.config["SESSION_COOKIE_NAME"])


def renew_session_id(app: Flask, **_: object) -> None:
    """Otherwise a cookie from before a sign-out would be valid again after the next sign-in."""
    app.session_interface.regenerate(session)


def delete_session(_app: Flask, **_: object) -> None:
    session.clear()
