# Valid nests that clang 19 refuses or gets wrong. Schema: ../schema/compiler-loops.yaml.
holds_no_transformation: [simd]
generates_imperfect_nest: [interchange]
has_no_constant_count: [intratile]
loses_final_values: [tile, interchange, reverse]
takes_no_braced_start: [unroll partial, reverse, interchange]
