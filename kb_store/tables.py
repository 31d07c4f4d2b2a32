"""The rows of a knowledge base. Changing one needs a migration."""

from sqlmodel import Field, SQLModel


class Change(SQLModel, table=True):
    """One message's effect. Changes are only ever appended: an undo is a change too."""

    __table_args__ = ({"sqlite_autoincrement": True},)
    id: int | None = Field(default=None, primary_key=True)
    said: str
    at: str
    undoes: int | None = Field(default=None, foreign_key="change.id", index=True)


class StatementRow(SQLModel, table=True):
    __tablename__ = "statement"
    __table_args__ = ({"sqlite_autoincrement": True},)
    id: int | None = Field(default=None, primary_key=True)
    source: str
    said: str
    said_at: str
    text: str
    body: str
    active: bool = True


class Event(SQLModel, table=True):
    change: int = Field(primary_key=True, foreign_key="change.id")
    statement: int = Field(primary_key=True, foreign_key="statement.id", index=True, ondelete="CASCADE")
    activated: bool


class Posting(SQLModel, table=True):
    """The exact index: the statements filed under each look-up key."""

    __table_args__ = ({"sqlite_with_rowid": False},)
    key: str = Field(primary_key=True)
    statement: int = Field(primary_key=True)


class Phrase(SQLModel, table=True):
    """Vectors live here too, so that Chroma can be rebuilt without a model."""

    digest: str = Field(primary_key=True)
    vector: bytes


class Score(SQLModel, table=True):
    digest: str = Field(primary_key=True)
    entail: float
    contradict: float


class Turn(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    said: str
    reply: str
    at: str
