version: 1
summary: A dependence on omp_all_memory has a type of its own, and waits for every sibling.
needs: [dependences]
steps:
  - parallel:
      steps:
        - masked: {filter: 1, steps: [sample]}
        - masked:
            steps:
              - task: {depend: [{in: a}]}
              - task: {depend: [{inoutset: b}]}
              - task: {all_memory: inout}
              - task: {depend: [{in: a}]}
              - task: {all_memory: out}
              - taskwait
