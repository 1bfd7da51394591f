# Checks that users' rules may still name, as the patterns that they have become.
# A parameter restricts the placeholder of its name; `values` respell those of the message.

tool/no-openmp-in-callbacks:
  parameters:
    additionalProperties: false
    properties: {routines: {type: string, format: regex}}
  with:
    pattern: [$ROUTINES(...), '#pragma omp $DIRECTIVE']
    where: {ROUTINES: 'omp_\w+'}
    not_defined_here: [ROUTINES]
    inside: callback
  values: {what: '{head}'}

review/call-without-text:
  parameters:
    additionalProperties: false
    required: [callees]
    properties: {callees: {type: array, items: {type: string}}}
  with: {pattern: $CALLEES($...TEST), where: {TEST: '([^"]|''"'')*'}, scope: file, among: review}
  values: {callee: '{head}'}

review/record-field:
  parameters:
    additionalProperties: false
    required: [field, value, unless_empty]
    properties: {field: {type: string}, value: {type: string}, unless_empty: {type: string}}
  with:
    pattern:
      - def $NAME ... { ... let $FIELD = [..., $VALUE, ...]; ... }
      - def $NAME ... { ... let $FIELD = $VALUE; ... }
    unless: let $UNLESS_EMPTY = [];
    at: VALUE
    scope: file
    among: review
    paths: ['*.td']
  values: {}
