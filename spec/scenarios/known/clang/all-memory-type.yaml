version: 1
summary: The runtime has no enumerator for it.
needs: [dependences]
steps: [{task: {all_memory: inout}}]
