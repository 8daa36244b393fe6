"""The editor of the agents' settings changes one member, and keeps the rest of the text."""

import json

from hypothesis import given
from hypothesis import strategies as st

from shellsift.hosts.setup.document import Document

TEXT = st.text('a"\\/*,:{}[] \né', max_size=4)
VALUES = st.recursive(
    st.integers() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=6
)


@given(
    st.dictionaries(TEXT, VALUES, max_size=3),
    VALUES,
    st.sampled_from([None, 0, 2, "\t"]),
    st.booleans(),
)
def test_an_edit_changes_only_its_own_member(data, value, indent, has_comments):
    text = json.dumps(data, indent=indent)
    text = text.replace("\n", " // x, ]\n") if has_comments else text
    document = Document(text, comments=has_comments)
    document.put(["new", "list", 0], value)
    assert document.data == data | {"new": {"list": [value]}}
    document.prune(["new", "list", 0])
    assert document.text == text
    for key in list(data):
        document.remove([key])
        del data[key]
        assert document.data == data
