version: 1
summary: '`omp_version` is 201611, the date of a preview of OpenMP 5.0.'
steps: [{ask: {about: start_arguments}}]
