"""Django's two queries on every request, written out: building them takes far longer than running them."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from ingest import sql
from profiles.models import User

SESSION = f"SELECT session_data FROM {Session._meta.db_table} WHERE session_key = %s AND expire_date > %s"
USER = f"SELECT * FROM {User._meta.db_table} WHERE id = %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        if (self.session_key or "").isalnum():
            for [stored] in sql.rows(SESSION, [self.session_key, sql.moment(timezone.now())]):
                return self.decode(stored)
        # As Django does: a key that the database does not know must never be adopted.
        self._session_key = None
        return {}


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, User.objects.raw(USER, [user_id])), None)
