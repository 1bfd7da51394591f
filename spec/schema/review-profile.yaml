$schema: https://json-schema.org/draft/2020-12/schema
title: The layout and conventions of a reviewed tree
type: object
additionalProperties: false
required: [banner, format_style, landmarks, exempt_folders, column_limit, style_columns, variable_case,
           cases, definitions_folder, attributes_file, spelling, diagnostic_classes,
           diagnostics_files, tests_folder]
properties:
  banner: {type: string, description: Text at the top of the tree's files.}
  format_style: {type: string, description: BasedOnStyle in the nearest .clang-format.}
  landmarks: {type: array, items: {type: string}, description: Paths from the tree's root.}
  exempt_folders: {type: array, items: {type: string}}
  column_limit: {type: integer, minimum: 1}
  variable_case: {enum: [CamelCase, camelBack, lower_case, UPPER_CASE]}
  style_columns: {type: object, additionalProperties: {type: integer}}
  cases: {type: object, additionalProperties: {type: string, format: regex}}
  spelling: {type: string, format: regex, description: Its group is an attribute's name.}
  diagnostic_classes: {type: array, items: {type: string}}
  definitions_folder: {type: string}
  attributes_file: {type: string}
  diagnostics_files: {type: string, description: A pattern whose group is the component.}
  tests_folder: {type: string}
