"""Rules version 3: version 2, fairer to typed answers and at the ends of questions and nights."""

from msgspec.structs import replace

from .v2 import V2

V3 = replace(V2, whole_rounds=True, named_questions=True, typing_grace=5)
