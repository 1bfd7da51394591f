import pytest

from ompt_lint.engine.sites import CallbackSite, callback_sites
from ompt_lint.errors import InputError

SOURCE = """\
#define FLUSH ompt_callbacks.ompt_callback(ompt_callback_flush)(data, 0)
void leave(int is_nested) {
#if OMPT_SUPPORT && (A || B)
#ifdef OLD
#else
  ompt_mutex_t kind = is_nested ? ompt_mutex_nest_lock : ompt_mutex_lock;
  ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
      kind, id, 0);
#endif
#endif
  FLUSH;
}
"""


def test_a_site_has_its_lines_function_enumerators_and_condition(tree):
    folder = tree({"src/a.cpp": SOURCE, "src/plain.c": "int a;"})
    path, kinds = folder / "src/a.cpp", ("ompt_mutex_lock", "ompt_mutex_nest_lock")
    condition = "OMPT_SUPPORT && (A || B) && !(defined OLD)"
    assert callback_sites(folder) == [
        CallbackSite(path, 7, 8, "leave", "ompt_callback_mutex_released", kinds, condition),
        CallbackSite(path, 11, 11, "leave", "ompt_callback_flush", (), ""),
    ]


def test_a_file_that_cannot_be_parsed_is_not_left_out_in_silence(tree):
    with pytest.raises(InputError, match=r"a\.cpp:2: its braces"):
        callback_sites(tree({"a.cpp": SOURCE.replace("}", "")}))
