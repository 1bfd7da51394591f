"""Small sources with one known finding each."""

# emit/wrong-kind at 4:9, with a fix.
WRONG_KIND = """\
int __kmpc_test_lock(void **lock) {
  if (ompt_enabled.ompt_callback_mutex_acquired)
    ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
        ompt_mutex_lock, id(lock), 0);
}
"""
RIGHT_KIND = WRONG_KIND.replace("ompt_mutex_lock", "ompt_mutex_test_lock")

# tool/ignored-set-result, a note, at 3:3.
IGNORED_RESULT = """\
static void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) {}
void setup(void) {
  ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush);
}
"""


def places(outcome):
    """The rule and line of each finding of a run that left nothing unchecked."""
    assert outcome.unchecked == []
    return [(finding.rule, finding.line) for finding in outcome.findings]
