$schema: https://json-schema.org/draft/2020-12/schema
title: The keys of .clang-tidy that the review rules read
properties:
  Checks: {type: [string, array, 'null'], items: {type: string}}
  CheckOptions: {type: [object, array, 'null'], items: {type: object}}
