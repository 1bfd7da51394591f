version: 1
summary: Tasks that run as they are created, or that another thread takes quickly, have no `dispatch`.
needs: [dispatch]
steps: [taskloop]
