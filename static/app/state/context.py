"""All that lasts as long as the tab, and that any part may use."""

from __future__ import annotations

from app.common.dialogs import Dialogs
from app.common.host import Host, Store
from app.common.notices import Notices
from app.common.tasks import Tasks
from app.jobs.pool import Pool
from app.jobs.scope import Scope
from app.store.records import Records

from .choices import Choices
from .course import Course
from .library import Library
from .navigator import Navigator
from .session import Session
from .sets import Sets
from .solutions import Solutions


class Context:
    def __init__(self, host: Host, pool: Pool, store: Store) -> None:
        self.host, self.pool = host, pool
        self.notices = Notices()
        self.scope = Scope(pool, self.notices.report)
        self.dialogs = Dialogs(self.scope)
        self.tasks = Tasks()
        self.choices = Choices()
        self.records = Records(store)
        self.library = Library(self.records)
        self.sets = Sets(self.records, self.library)
        self.course = Course(self.records, self.library)
        self.solutions = Solutions(self.records)
        self.session = Session(self.library, self.scope)
        self.navigator = Navigator(
            self.scope,
            self.notices,
            self.dialogs,
            self.choices,
            self.records,
            self.library,
            self.sets,
            self.session,
        )

    def request_scope(self) -> Scope:
        """For work that is taken back by leaving the level, or the dialog that is open now."""
        scope = self.session.visit_scope.child()
        if self.dialogs.open:
            self.dialogs.scope.on_close(scope.close)
        return scope
