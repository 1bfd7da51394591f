version: 1
runtime: acme
signs: 'acme_tool\.'
callbacks: [acme_tool.EVENT]
entry_points: {acme_try_lock: omp_test_lock}
