"""Changes to accounts, as the desk's log records and undoes them."""

from portal.desk.changes import Aspect, Draft
from profiles import accounts
from profiles.models import User
from profiles.roles import Role


def _account(key: str) -> User:
    return User.objects.get(pk=key)


ROLE = Aspect(
    "account.role",
    lambda key: _account(key).role,
    lambda key, role: accounts.set_role(_account(key), Role(role)),
)
SUSPENDED = Aspect(
    "account.suspended",
    lambda key: not _account(key).is_active,
    lambda key, suspended: accounts.set_suspended(_account(key), suspended),
)


def set_role(change: Draft, person: User, role: Role) -> None:
    was = person.get_role_display()
    change.describe(f"Changed the role of {person.username} from {was} to {role.name.lower()}", person)
    change.set(ROLE, person.pk, role.value)


def set_suspended(change: Draft, person: User, suspended: bool) -> None:
    change.describe(f"{'Suspended' if suspended else 'Restored'} the account of {person.username}", person)
    change.set(SUSPENDED, person.pk, suspended)
